#pragma once

#include "opencl/kernels/gas/state.cl"
#include "opencl/kernels/statistics/layout.h"

// The integrals of 1, density, velocity and momentum; the last two along the unit vector (x, y, z).
KERNEL void sum_flow(Range range, Datum datum, scalar x, scalar y, scalar z, scalar fixed_density,
                     GLOBAL scalar* states, GLOBAL const scalar* volumes, int cell_count, int run,
                     GLOBAL scalar* partials) {
    FOR_EACH (item, range) {
        Sum volume = {ZERO, ZERO}, mass = volume, velocity = volume, momentum = volume;
        FOR_EACH_IN_RUN (cell, item, run, cell_count) {
            const Primitive q = load_state(datum, records_from(states, STATE_RECORD, cell)).value;
            const real size = load(volumes + cell);
            const real cell_mass = size * (fixed_density == 0 ? q.density : splat(fixed_density));
            const real speed = inner(q.velocity, vector(splat(x), splat(y), splat(z)));
            volume = add_term(volume, size);
            mass = add_term(mass, cell_mass);
            velocity = add_term(velocity, size * speed);
            momentum = add_term(momentum, cell_mass * speed);
        }
        GLOBAL scalar* to = partials + packed(item, BULK_COUNT);
        store_sum(to + BULK_VOLUME * BLOCK, volume);
        store_sum(to + BULK_MASS * BLOCK, mass);
        store_sum(to + BULK_VELOCITY * BLOCK, velocity);
        store_sum(to + BULK_MOMENTUM * BLOCK, momentum);
    }
}

// total <- kept * total + the force (x, y, z) and the heat, in every cell but the padding
KERNEL void add_uniform_source(Range range, scalar kept, scalar x, scalar y, scalar z, scalar heat,
                               GLOBAL const scalar* volumes, GLOBAL scalar* total) {
    const Conserved uniform = conserved(ZERO, vector(splat(x), splat(y), splat(z)), splat(heat));
    FOR_EACH (cell, range) {
        const Conserved earlier = kept == 0 ? ZERO_CONSERVED : load_conserved(total, cell);
        store_conserved(total, cell, conserved_plus_times(earlier, load(volumes + cell) > ZERO ? ONE : ZERO, uniform));
    }
}
