// Third order's reconstruction. The mean of a cell's quadratic over one of its faces is a weighted sum over the
// stencil, so the quadratic itself is never formed. It is fitted to the conserved variables, since only they are true
// cell means.
#pragma once

#include "opencl/kernels/compressible/gradients.cl"

#define LEAST_DENSITY 0.1  // on a face, of the cell's

// Does `count` faces, from `side` on: stores the step from the cell's primitive values to each face's, and adds to the
// gradient of the conserved variables. `weights` has `width` values for each member.
INLINE void reconstruct_faces(Model gas, int cell, State state, int count, int side, int width,
                              GLOBAL const int* starts, GLOBAL const int* members, GLOBAL const float* weights,
                              GLOBAL const float* side_slopes, GLOBAL scalar* states, GLOBAL scalar* steps,
                              Conserved* slope, Jumps* largest) {
    const Primitive own = state.value;
    const Conserved mean = to_conserved(gas, state.departure);
    Conserved sums[6];
    UNROLL for (int face = 0; face < count; ++face) sums[face] = ZERO_CONSERVED;
    FOR_EACH_ENTRY (entry, starts, cell) {
        fetch_records_soon(records_at(states, STATE_RECORD, members + entry + LOOK_AHEAD, 0), 0);
        const Primitive member = load_six(records_at(states, STATE_RECORD, members + entry, 0)).five;
        *largest = widen(*largest, primitive_minus(member, state.departure));
        const Conserved jump = conserved_minus(to_conserved(gas, member), mean);
        UNROLL for (int face = 0; face < count; ++face) {
            sums[face] = conserved_plus_times(sums[face], load_float(weights + face * BLOCK), jump);
        }
        weights += width * BLOCK;
    }
    UNROLL for (int face = 0; face < count; ++face) {
        GLOBAL const float* own_side = side_slopes + packed(side + face * BLOCK, SIDE_COUNT);
        const Vector weight = load_float_vector(own_side);
        slope[0] = conserved_plus_times(slope[0], weight.x, sums[face]);
        slope[1] = conserved_plus_times(slope[1], weight.y, sums[face]);
        slope[2] = conserved_plus_times(slope[2], weight.z, sums[face]);
        const real density = larger(own.density + sums[face].mass, LEAST_DENSITY * own.density);
        const Primitive step = primitive_step(gas, own, sums[face], ONE / density, ONE);
        store_state(records_from(steps, STEP_RECORD, side + face * BLOCK), step,
                    load_float(own_side + SIDE_GAIN * BLOCK));
    }
}

GAS_KERNEL void face_means(Range range, Model gas, GLOBAL const int* starts, GLOBAL const int* members,
                           GLOBAL const int* weight_starts, GLOBAL const float* all_weights,
                           GLOBAL const int* side_starts, GLOBAL const float* side_slopes, GLOBAL scalar* states,
                           GLOBAL scalar* steps, GRADIENT_OUTPUTS) {
    if (OPTION(gas, order) != 3) return;
    FOR_EACH (cell, range) {
        const State own = load_state(gas.datum, records_from(states, STATE_RECORD, cell));
        const int block = cell / BLOCK, side = side_starts[block] + cell % BLOCK;
        const int width = (side_starts[block + 1] - side_starts[block]) / BLOCK;
        GLOBAL const float* weights = all_weights + (size_t)weight_starts[block] * BLOCK + cell % BLOCK;
        Conserved slope[3] = {ZERO_CONSERVED, ZERO_CONSERVED, ZERO_CONSERVED};
        Jumps largest = {ZERO, ZERO, ZERO, ZERO};
#define RECONSTRUCT(count, first)                                                                                   \
    reconstruct_faces(gas, cell, own, count, side + (first)*BLOCK, width, starts, members, weights + (first)*BLOCK, \
                      side_slopes, states, steps, slope, &largest)
        if (width == 3) {
            RECONSTRUCT(3, 0);
        } else if (width == 4) {
            RECONSTRUCT(4, 0);
        } else {
            for (int first = 0; first < width; first += 6) RECONSTRUCT(6, first);
        }
        const real volume = ONE / own.value.density;
        const Gradient g = {primitive_step(gas, own.value, slope[0], volume, ZERO),
                            primitive_step(gas, own.value, slope[1], volume, ZERO),
                            primitive_step(gas, own.value, slope[2], volume, ZERO), ZERO};
        finish_gradient(gas, cell, own, g, largest, states, slopes, signs, widths, wall_distances);
    }
}
