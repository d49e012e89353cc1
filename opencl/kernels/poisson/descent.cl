// The vector arithmetic of conjugate gradients. A kernel that leaves a residual also takes multigrid's first smoothing
// step on it, and sums its squares.
#pragma once

#include "opencl/kernels/core/packed.cl"

#define SUM_ARRAYS int run, int count, GLOBAL scalar *partials

INLINE void store_sums(GLOBAL scalar* partials, int item, real first, real second) {
    store(partials + packed(item, 2), first);
    store(partials + packed(item, 2) + BLOCK, second);
}

// The inner products of x with a and with b.
LIQUID_KERNEL void two_products(Range range, SUM_ARRAYS, GLOBAL const scalar* x, GLOBAL const scalar* a,
                                GLOBAL const scalar* b) {
    FOR_EACH (item, range) {
        real with_a = ZERO, with_b = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) {
            with_a = fma(load(x + i), load(a + i), with_a);
            with_b = fma(load(x + i), load(b + i), with_b);
        }
        store_sums(partials, item, with_a, with_b);
    }
}

LIQUID_KERNEL void begin_descent(Range range, SUM_ARRAYS, GLOBAL const scalar* residual, GLOBAL const float* weights,
                                 GLOBAL scalar* iterate) {
    FOR_EACH (item, range) {
        real squares = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) {
            const real left = load(residual + i);
            store(iterate + i, load_float(weights + i) * left);
            squares = fma(left, left, squares);
        }
        store_sums(partials, item, squares, ZERO);
    }
}

// The new direction is `rough` plus `kept` times the old one, and x moves `length` along it.
LIQUID_KERNEL void descend(Range range, SUM_ARRAYS, GLOBAL scalar* residual, GLOBAL const float* weights,
                           GLOBAL scalar* iterate, scalar kept, scalar length, GLOBAL const scalar* rough,
                           GLOBAL const scalar* rough_product, GLOBAL scalar* direction,
                           GLOBAL scalar* direction_product, GLOBAL scalar* x) {
    FOR_EACH (item, range) {
        real squares = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) {
            real way = load(rough + i), product = load(rough_product + i);
            if (kept != 0) {
                way = fma(splat(kept), load(direction + i), way);
                product = fma(splat(kept), load(direction_product + i), product);
            }
            const real left = fma(splat(-length), product, load(residual + i));
            store(direction + i, way);
            store(direction_product + i, product);
            store(x + i, fma(splat(length), way, load(x + i)));
            store(residual + i, left);
            store(iterate + i, load_float(weights + i) * left);
            squares = fma(left, left, squares);
        }
        store_sums(partials, item, squares, ZERO);
    }
}
