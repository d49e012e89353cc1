#pragma once

#include "opencl/kernels/turbulence/eddy_cells.cl"
#include "opencl/kernels/turbulence/subgrid.cl"

// The mean over a cell and its face neighbours. Rows are padded with the cell itself.
INLINE real mean_tilting(int slot, GLOBAL const int* starts, GLOBAL const int* neighbours, GLOBAL scalar* eddies,
                         real share) {
    const real own = load_two(records_from(eddies, EDDY_RECORD, slot), 0).b;
    real excess = ZERO;
    FOR_EACH_ENTRY (entry, starts, slot) {
        excess += load_two(records_at(eddies, EDDY_RECORD, neighbours + entry, 0), 0).b - own;
    }
    return fma(share, excess, own);
}

// The sources of a hybrid model, once every cell has its eddy record. At the start of a run it adds Smagorinsky's
// viscosity to the variable instead, which would take several turns of an eddy to build up.
GAS_KERNEL void hybrid_sources(Range range, Model gas, GLOBAL const int* starts, GLOBAL const int* neighbours,
                               GLOBAL const float* all_sizes, EDDY_CELL_ARRAYS, int wanted, GLOBAL scalar* sources) {
    if (!IS_HYBRID(gas)) return;
    FOR_EACH (slot, range) {
        const Records own = records_from(states, STATE_RECORD, slot);
        const Two values = load_eddy_values(own);
        const Matrix g = velocity_gradient(load_gradient(records_from(slopes, GRADIENT_RECORD, slot)));
        EddyCell cell = load_eddy_cell(gas, slot, g, states, wall_distances, walls, givens);
        GLOBAL const float* sizes = all_sizes + packed(slot, SIZE_COUNT);
        const real volume = ONE / cell.density;
        if (wanted == WANT_SEED) {
            const real width = load_float(sizes + SIZE_LONGEST * BLOCK);
            const real seed = smagorinsky_viscosity(g, width, cell.wall_distance, cell.viscosity * volume);
            store_two(own, EDDY_SLOT, two(larger(values.a, seed), values.b));
            continue;
        }
        const real eddy_viscosity = load_two(records_from(eddies, EDDY_RECORD, slot), 0).a;
        const HybridCell hybrid = {g, larger(values.a, ZERO), eddy_viscosity * volume, cell.viscosity * volume,
                                   cell.wall_distance};
        cell.wall_distance =
            OPTION(gas, turbulence) == turbulence_iddes
                ? iddes_length(hybrid, sizes)
                : ddes_length(hybrid, sizes,
                              mean_tilting(slot, starts, neighbours, eddies, load_float(sizes + SIZE_SHARE * BLOCK)));
        store_sources(gas, cell, values, wanted, sources + packed(slot, 2));
    }
}
