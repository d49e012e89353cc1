#pragma once

#include "solver/flow/solver.hpp"

namespace bora {

// The Euler and Navier-Stokes equations of an ideal gas.
Equations compressible_equations();

}  // namespace bora
