#pragma once

#include "solver/flow/solver.hpp"

namespace bora {

// See docs/incompressible.md.
Equations incompressible_equations();

}  // namespace bora
