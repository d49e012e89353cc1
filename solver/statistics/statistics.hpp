#pragma once

#include <memory>

#include "solver/output/monitor.hpp"

namespace bora {

// Gathers the averages in time that [statistics] asks for, on the devices.
std::unique_ptr<Monitor> make_statistics(const Case& settings);

}  // namespace bora
