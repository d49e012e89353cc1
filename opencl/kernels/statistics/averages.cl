// Running means and central moments (West 1979). Only departures from the mean are squared, so a whisper at 1e5 Pa
// keeps its digits. `share` is the new sample's weight over that of all samples so far, itself included.
#pragma once

#include "opencl/kernels/gas/state.cl"
#include "opencl/kernels/statistics/layout.h"

// Returns the sample's departure from the earlier mean.
INLINE real update_mean(GLOBAL scalar* mean, scalar share, real sample) {
    const real departure = sample - load(mean);
    store(mean, fma(splat(share), departure, load(mean)));
    return departure;
}

INLINE void update_moment(GLOBAL scalar* moment, scalar share, real departure, real other_departure) {
    store(moment, splat(1 - share) * fma(share * departure, other_departure, load(moment)));
}

// See Medium in solver/flow/fields.hpp.
KERNEL void average_cells(Range range, scalar share, scalar gas_constant, scalar fixed_density, int eddy_slot,
                          GLOBAL scalar* states, GLOBAL scalar* eddies, GLOBAL scalar* statistics) {
    FOR_EACH (cell, range) {
        const Primitive q = load_state(records_from(states, STATE_RECORD, cell)).value;
        GLOBAL scalar* at = statistics + packed(cell, STATISTIC_COUNT);
        update_mean(at + MEAN_DENSITY * BLOCK, share, fixed_density == 0 ? q.density : splat(fixed_density));
        const real u = update_mean(at + MEAN_VELOCITY * BLOCK, share, q.velocity.x);
        const real v = update_mean(at + (MEAN_VELOCITY + 1) * BLOCK, share, q.velocity.y);
        const real w = update_mean(at + (MEAN_VELOCITY + 2) * BLOCK, share, q.velocity.z);
        const real p = update_mean(at + MEAN_PRESSURE * BLOCK, share, q.pressure);
        const real t = update_mean(at + MEAN_TEMPERATURE * BLOCK, share,
                                   fixed_density == 0 ? q.pressure / (gas_constant * q.density) : q.density);
        if (eddy_slot >= 0)
            update_mean(at + MEAN_EDDY_VISCOSITY * BLOCK, share,
                        load_two(records_from(eddies, EDDY_RECORD, cell), eddy_slot).a);
        GLOBAL scalar* stresses = at + MOMENT_STRESSES * BLOCK;
        update_moment(stresses, share, u, u);
        update_moment(stresses + BLOCK, share, v, v);
        update_moment(stresses + 2 * BLOCK, share, w, w);
        update_moment(stresses + 3 * BLOCK, share, u, v);
        update_moment(stresses + 4 * BLOCK, share, v, w);
        update_moment(stresses + 5 * BLOCK, share, u, w);
        update_moment(at + MOMENT_PRESSURE * BLOCK, share, p, p);
        update_moment(at + MOMENT_TEMPERATURE * BLOCK, share, t, t);
    }
}

KERNEL void average_values(Range range, scalar share, GLOBAL const scalar* samples, GLOBAL scalar* means,
                           GLOBAL scalar* variances) {
    FOR_EACH (i, range) {
        const real departure = update_mean(means + i, share, load(samples + i));
        update_moment(variances + i, share, departure, departure);
    }
}
