#pragma once

#include "solver/domain/cell_array.hpp"
#include "solver/incompressible/liquid_flow.hpp"

namespace bora {

// All are collective. Padding and halos are left at zero.
void set_initial_motions(LiquidFlow& flow);
void set_initial_pressures(LiquidFlow& flow);

// Between arrays of records and a checkpoint's table.
CellArray collect_records(const Domain& domain, const Vector& array, int length);
// `last_shift` is added to the last value of each record.
void distribute_records(const Domain& domain, const std::vector<double>& rows, Vector& array, int length,
                        double last_shift = 0);

}  // namespace bora
