#pragma once

#include "solver/flow/solver.hpp"

namespace bora {

// Collective. What a run in single precision holds its states as departures from; zero in double precision.
kernels::Datum choose_gas_datum(const Domain& domain, const Case& settings, const Checkpoint* saved);

}  // namespace bora
