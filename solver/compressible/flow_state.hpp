#pragma once

#include "solver/compressible/flow.hpp"
#include "solver/flow/checkpoint_contents.hpp"

namespace bora {

// The ways of a flow's state into its subdomains and out of them. All are collective.

void set_initial_state(Flow& flow, const Case& settings);

// "state" has the first STATE_VALUES of each record. Where they apply, "sa" or "sst" has the turbulence variables, and
// "earlier_state" whole records from the time step before.
void save_state(const Flow& flow, Checkpoint& checkpoint);

// Turbulence variables that the arrays lack start as the free stream's.
void restore_state(Flow& flow, const Checkpoint& checkpoint);

}  // namespace bora
