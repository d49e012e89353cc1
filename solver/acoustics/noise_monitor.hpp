#pragma once

#include <memory>

#include "solver/case/case.hpp"
#include "solver/output/monitor.hpp"

namespace bora {

// Collective. For a case with [acoustics]: the FW-H integral during the run, and the spectra at its end.
std::unique_ptr<Monitor> make_noise_monitor(const Domain& domain, const Case& settings);

}  // namespace bora
