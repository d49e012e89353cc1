#pragma once

#include "opencl/kernels/incompressible/motion.cl"
#include "opencl/kernels/poisson/descent.cl"

// Integrals over the volume, and the range of the temperature.
LIQUID_KERNEL void tally_motions(Range range, SUM_ARRAYS, GLOBAL const scalar* volumes, GLOBAL scalar* motions,
                                 GLOBAL scalar* earlier, GLOBAL const scalar* pressures) {
    FOR_EACH (item, range) {
        Sum volume = {ZERO, ZERO}, energy = volume, momentum[3] = {volume, volume, volume};
        real pressure = ZERO, moving = ZERO, warming = ZERO;
        real hottest = splat(-HUGE_NUMBER), coldest = splat(HUGE_NUMBER);
        FOR_EACH_IN_RUN (cell, item, run, count) {
            const real size = load(volumes + cell);
            const Motion now = MOTION_OF(motions, cell), change = motion_minus(now, MOTION_OF(earlier, cell));
            volume = add_term(volume, size);
            momentum[0] = add_term(momentum[0], size * now.velocity.x);
            momentum[1] = add_term(momentum[1], size * now.velocity.y);
            momentum[2] = add_term(momentum[2], size * now.velocity.z);
            energy = add_term(energy, size * inner(now.velocity, now.velocity));
            pressure = fma(size, load(pressures + cell), pressure);
            moving = fma(size, inner(change.velocity, change.velocity), moving);
            warming = fma(size, square(change.temperature), warming);
            hottest = size > ZERO ? larger(now.temperature, hottest) : hottest;
            coldest = size > ZERO ? smaller(now.temperature, coldest) : coldest;
        }
        GLOBAL scalar* to = partials + packed(item, TALLY_COUNT);
        UNROLL for (int axis = 0; axis < 3; ++axis) store_sum(to + (TALLY_VELOCITY + 2 * axis) * BLOCK, momentum[axis]);
        store_sum(to + TALLY_VOLUME * BLOCK, volume);
        store_sum(to + TALLY_SPEED_SQUARED * BLOCK, energy);
        store(to + TALLY_PRESSURE * BLOCK, pressure);
        store(to + TALLY_VELOCITY_CHANGE * BLOCK, moving);
        store(to + TALLY_TEMPERATURE_CHANGE * BLOCK, warming);
        store(to + TALLY_HOTTEST * BLOCK, hottest);
        store(to + TALLY_COLDEST * BLOCK, -coldest);
    }
}

// The fastest paces, and the sum of the passages' squares.
LIQUID_KERNEL void tally_paces(Range range, SUM_ARRAYS, GLOBAL const float* paces) {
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
