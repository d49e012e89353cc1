// A first guess from earlier solutions (after Fischer 1998). They are nearly parallel, so the fit works on their
// backward differences, which it forms in registers.
#pragma once

#include "opencl/kernels/poisson/descent.cl"
#include "opencl/kernels/poisson/layout.h"

#define HISTORY_ARRAYS                                                                                          \
    GLOBAL const scalar *age0, GLOBAL const scalar *age1, GLOBAL const scalar *age2, GLOBAL const scalar *age3, \
        GLOBAL const scalar *age4, GLOBAL const scalar *age5

typedef struct {
    real of_order[REMEMBERED];
} Differences;

INLINE Differences differences_at(int i, HISTORY_ARRAYS) {
    Differences d = {{load(age0 + i), load(age1 + i), load(age2 + i), load(age3 + i), load(age4 + i), load(age5 + i)}};
    UNROLL for (int order = 1; order < REMEMBERED; ++order) {
        UNROLL for (int k = REMEMBERED - 1; k >= order; --k) d.of_order[k] = d.of_order[k - 1] - d.of_order[k];
    }
    return d;
}

// The normal equations for b less the newest product: each row up to its diagonal, then its right-hand side. Last
// comes the square of b.
LIQUID_KERNEL void fit_history(Range range, SUM_ARRAYS, GLOBAL const scalar* b, HISTORY_ARRAYS) {
    FOR_EACH (item, range) {
        real sums[FIT_SUMS];
        UNROLL for (int k = 0; k < FIT_SUMS; ++k) sums[k] = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) {
            const Differences d = differences_at(i, age0, age1, age2, age3, age4, age5);
            const real whole = load(b + i), change = whole - d.of_order[0];
            UNROLL for (int row = 0; row < REMEMBERED; ++row) {
                UNROLL for (int column = 0; column <= row + 1; ++column) {
                    const int k = row * (row + 3) / 2 + column;
                    sums[k] = fma(d.of_order[row], column > row ? change : d.of_order[column], sums[k]);
                }
            }
            sums[FIT_SUMS - 1] = fma(whole, whole, sums[FIT_SUMS - 1]);
        }
        UNROLL for (int k = 0; k < FIT_SUMS; ++k) store(partials + packed(item, FIT_SUMS) + k * BLOCK, sums[k]);
    }
}

LIQUID_KERNEL void combine_history(Range range, HistoryWeights weights, GLOBAL scalar* x, HISTORY_ARRAYS) {
    FOR_EACH (i, range) {
        const Differences d = differences_at(i, age0, age1, age2, age3, age4, age5);
        real sum = ZERO;
        UNROLL for (int k = REMEMBERED - 1; k >= 0; --k) sum = fma(splat(weights.at[k]), d.of_order[k], sum);
        store(x + i, sum);
    }
}
