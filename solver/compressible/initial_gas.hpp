#pragma once

#include "solver/case/case.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {

// Density, velocity and pressure from the case's formulas, five values for each own slot. At third order they are those
// of the cell's mean mass, momentum and energy.
std::vector<double> initial_gas(const Subdomain& subdomain, const Case& settings);

}  // namespace bora
