#pragma once

#include "opencl/kernels/core/elementary.cl"
#include "opencl/kernels/core/packed.cl"
#include "opencl/kernels/statistics/layout.h"

// To 1e-7.
INLINE real cosine_of_turns(real turns) {
    const real rest = turns - ((turns + ROUNDING_SHIFT) - ROUNDING_SHIFT);
    const real angle = 6.283185307179586 * (0.25 - fabs(rest));
    real series = ONE;
    UNROLL for (int n = 10; n > 0; n -= 2) series = fma(series, square(angle) * (-1.0 / (n * (n + 1))), ONE);
    return series * angle;
}

// velocity <- mean + the modes + net_flow * offset. `means` and `givens` are packed with `length` components, the
// velocity first; `faces` and `amplitudes` start at the face `first`.
KERNEL void inlet_eddies(Range range, int first, int modes_a_shell, scalar time, scalar net_flow,
                         GLOBAL const scalar* modes, GLOBAL const scalar* faces, GLOBAL const float* amplitudes,
                         int length, GLOBAL const scalar* means, GLOBAL scalar* givens) {
    FOR_EACH (face, range) {
        GLOBAL const scalar* at = faces + packed(face - first, INLET_COUNT);
        const Vector center = load_vector(at + INLET_CENTER * BLOCK);
        GLOBAL const scalar* mode = modes;
        Vector sum = ZERO_VECTOR;
        for (int shell = 0; shell < INLET_SHELLS; ++shell) {
            const real amplitude = load_float(amplitudes + packed(face - first, INLET_SHELLS) + shell * BLOCK);
            for (int i = 0; i < modes_a_shell; ++i, mode += MODE_RECORD) {
                const real turns =
                    inner(splat_vector(mode + MODE_WAVE), center) + (mode[MODE_PHASE] - mode[MODE_FREQUENCY] * time);
                sum = plus_times(sum, amplitude * cosine_of_turns(turns), splat_vector(mode + MODE_DIRECTION));
            }
        }
        GLOBAL const scalar* rows = at + INLET_FACTOR * BLOCK;
        const Matrix factor = {load_vector(rows), load_vector(rows + 3 * BLOCK), load_vector(rows + 6 * BLOCK)};
        const Vector gust = plus_times(apply(factor, sum), splat(net_flow), load_vector(at + INLET_OFFSET * BLOCK));
        GLOBAL scalar* given = givens + packed(face, length);
        store_vector(given, choose_vector(load(at + INLET_IS_MEMBER * BLOCK) > ZERO,
                                          plus(load_vector(means + packed(face, length)), gust), load_vector(given)));
    }
}
