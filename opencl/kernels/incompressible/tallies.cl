#pragma once

#include "opencl/kernels/incompressible/motion.cl"
#include "opencl/kernels/poisson/descent.cl"

// Integrals over the volume, and the range of the temperature.
KERNEL void tally_motions(Range range, SUM_ARRAYS, GLOBAL const scalar* volumes, GLOBAL scalar* motions,
                          GLOBAL scalar* earlier, GLOBAL const scalar* pressures) {
    FOR_EACH (item, range) {
        Vector momentum = ZERO_VECTOR;
        real volume = ZERO, energy = ZERO, pressure = ZERO, moving = ZERO, warming = ZERO;
        real hottest = splat(-1e300), coldest = splat(1e300);
        FOR_EACH_IN_RUN (cell, item, run, count) {
            const real size = load(volumes + cell);
            const Motion now = MOTION_OF(motions, cell), change = motion_minus(now, MOTION_OF(earlier, cell));
            volume += size;
            momentum = plus_times(momentum, size, now.velocity);
            energy = fma(size, inner(now.velocity, now.velocity), energy);
            pressure = fma(size, load(pressures + cell), pressure);
            moving = fma(size, inner(change.velocity, change.velocity), moving);
            warming = fma(size, square(change.temperature), warming);
            hottest = size > ZERO ? larger(now.temperature, hottest) : hottest;
            coldest = size > ZERO ? smaller(now.temperature, coldest) : coldest;
        }
        GLOBAL scalar* to = partials + packed(item, TALLY_COUNT);
        store_vector(to + TALLY_VELOCITY * BLOCK, momentum);
        store(to + TALLY_VOLUME * BLOCK, volume);
        store(to + TALLY_SPEED_SQUARED * BLOCK, energy);
        store(to + TALLY_PRESSURE * BLOCK, pressure);
        store(to + TALLY_VELOCITY_CHANGE * BLOCK, moving);
        store(to + TALLY_TEMPERATURE_CHANGE * BLOCK, warming);
        store(to + TALLY_HOTTEST * BLOCK, hottest);
        store(to + TALLY_COLDEST * BLOCK, -coldest);
    }
}

// The fastest paces, and the sum of the passages' squares.
KERNEL void tally_paces(Range range, SUM_ARRAYS, GLOBAL const float* paces) {
    FOR_EACH (item, range) {
        real of_two = ZERO, of_three = ZERO, squares = ZERO;
        FOR_EACH_IN_RUN (cell, item, run, count) {
            GLOBAL const float* from = paces + packed(cell, STEP_COUNT);
            of_two = larger(load_float(from + STEP_PACE_OF_TWO * BLOCK), of_two);
            of_three = larger(load_float(from + STEP_PACE_OF_THREE * BLOCK), of_three);
            squares += square(load_float(from + STEP_PASSAGE * BLOCK));
        }
        GLOBAL scalar* to = partials + packed(item, STEP_COUNT);
        store(to + STEP_PACE_OF_TWO * BLOCK, of_two);
        store(to + STEP_PACE_OF_THREE * BLOCK, of_three);
        store(to + STEP_PASSAGE * BLOCK, squares);
    }
}
