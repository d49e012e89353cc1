#pragma once

#include <memory>
#include <vector>

#include "solver/flow/solver.hpp"
#include "solver/output/monitor.hpp"

namespace bora {

// The solver and the monitors that a case asks for.

Equations equations_of(const Case& settings);

// Collective.
std::vector<std::unique_ptr<Monitor>> make_monitors(const Domain& domain, const Case& settings);

}  // namespace bora
