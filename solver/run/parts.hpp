#pragma once

#include <memory>
#include <vector>

#include "solver/flow/solver.hpp"
#include "solver/output/monitor.hpp"

namespace bora {

// The solver and the monitors that a case asks for.

Equations equations_of(const Case& settings);
KernelOptions kernel_options(const Case& settings, int dimension);

// Both are collective.
DomainNeeds needs_of(const Communicator& world, const Mesh& mesh, const Case& settings);
std::vector<std::unique_ptr<Monitor>> make_monitors(const Domain& domain, const Case& settings);

}  // namespace bora
