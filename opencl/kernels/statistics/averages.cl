// Running means and central moments (West 1979). Only departures from the mean are squared, so a whisper at 1e5 Pa
// keeps its digits. `share` is the new sample's weight over that of all samples so far, itself included.
#pragma once

#include "opencl/kernels/gas/state.cl"
#include "opencl/kernels/statistics/layout.h"

// Late in a run, a sample changes an average by less than single precision resolves. What is lost is carried over.
typedef struct {
    GLOBAL scalar *values, *carries;
    scalar share;
} Averages;

INLINE void add_to(Averages averages, int component, real change) {
    GLOBAL scalar* value = averages.values + component * BLOCK;
    if (!SINGLE) {
        store(value, load(value) + change);
        return;
    }
    const Sum old = {load(value), ZERO};
    const Sum sum = add_term(old, change + load(averages.carries + component * BLOCK));
    store(value, sum.high);
    store(averages.carries + component * BLOCK, sum.low);
}

// Returns the sample's departure from the earlier mean.
INLINE real update_mean(Averages means, int component, real sample) {
    const real departure = sample - load(means.values + component * BLOCK);
    add_to(means, component, means.share * departure);
    return departure;
}

INLINE void update_moment(Averages moments, int component, real departure, real other_departure) {
    const real product = (1 - moments.share) * departure * other_departure;
    add_to(moments, component, moments.share * (product - load(moments.values + component * BLOCK)));
}

// See Medium in solver/flow/fields.hpp. The mean pressure departs from the datum's.
KERNEL void average_cells(Range range, Datum datum, scalar share, scalar gas_constant, scalar fixed_density,
                          int eddy_slot, GLOBAL scalar* states, GLOBAL scalar* eddies, GLOBAL scalar* statistics,
                          GLOBAL scalar* carries) {
    FOR_EACH (cell, range) {
        const State state = load_state(datum, records_from(states, STATE_RECORD, cell));
        const Primitive q = state.value;
        const size_t place = packed(cell, STATISTIC_COUNT);
        const Averages own = {statistics + place, carries + (SINGLE ? place : 0), share};
        update_mean(own, MEAN_DENSITY, fixed_density == 0 ? q.density : splat(fixed_density));
        const real u = update_mean(own, MEAN_VELOCITY, q.velocity.x);
        const real v = update_mean(own, MEAN_VELOCITY + 1, q.velocity.y);
        const real w = update_mean(own, MEAN_VELOCITY + 2, q.velocity.z);
        const real p = update_mean(own, MEAN_PRESSURE, state.departure.pressure);
        const real t = update_mean(own, MEAN_TEMPERATURE,
                                   fixed_density == 0 ? q.pressure / (gas_constant * q.density) : q.density);
        if (eddy_slot >= 0)
            update_mean(own, MEAN_EDDY_VISCOSITY, load_two(records_from(eddies, EDDY_RECORD, cell), eddy_slot).a);
        update_moment(own, MOMENT_STRESSES, u, u);
        update_moment(own, MOMENT_STRESSES + 1, v, v);
        update_moment(own, MOMENT_STRESSES + 2, w, w);
        update_moment(own, MOMENT_STRESSES + 3, u, v);
        update_moment(own, MOMENT_STRESSES + 4, v, w);
        update_moment(own, MOMENT_STRESSES + 5, u, w);
        update_moment(own, MOMENT_PRESSURE, p, p);
        update_moment(own, MOMENT_TEMPERATURE, t, t);
    }
}

// `carries` has those of the means, and then those of the variances.
KERNEL void average_values(Range range, scalar share, GLOBAL const scalar* samples, GLOBAL scalar* means,
                           GLOBAL scalar* variances, int count, GLOBAL scalar* carries) {
    FOR_EACH (i, range) {
        const Averages mean = {means + i, carries + i, share}, variance = {variances + i, carries + count + i, share};
        const real departure = update_mean(mean, 0, load(samples + i));
        update_moment(variance, 0, departure, departure);
    }
}
