#pragma once

#include "opencl/kernels/arguments.h"
#include "solver/case/case.hpp"
#include "solver/domain/domain.hpp"

namespace bora {

constexpr double turbulent_prandtl = 0.9;

// The case in the kernels' terms.
kernels::Model make_model(const Case& settings, int dimension);

// One of BORA_BOUNDARIES; -1 for a periodic boundary.
int kind_of(const Boundary& boundary);

// Collective. Throws InputError if a symmetry boundary is curved.
DomainNeeds compressible_needs(const Communicator& world, const Mesh& mesh, const Case& settings);

EddyGeometry::Needs eddy_needs(const Turbulence& turbulence);

}  // namespace bora
