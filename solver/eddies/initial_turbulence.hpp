#pragma once

#include "solver/case/eddy_settings.hpp"
#include "solver/domain/domain.hpp"

namespace bora {

// Collective. A random, divergence-free velocity with the given spectrum, for each own slot of each subdomain.
std::vector<std::vector<Vec3>> initial_turbulence(const Domain& domain, const InitialTurbulence& settings);

}  // namespace bora
