// Vector arithmetic on flat arrays. Inner products carry the squares of `weights`, which put all unknowns on one scale.
#pragma once

#include "opencl/kernels/core/packed.cl"

NEWTON_KERNEL void clear_values(Range range, GLOBAL scalar* x) {
    FOR_EACH (i, range) store(x + i, ZERO);
}

// out <- a x + b y + c z
KERNEL void combine(Range range, scalar a, GLOBAL const scalar* x, scalar b, GLOBAL const scalar* y, scalar c,
                    GLOBAL const scalar* z, GLOBAL scalar* out) {
    FOR_EACH (i, range) store(out + i, fma(splat(c), load(z + i), fma(splat(b), load(y + i), a * load(x + i))));
}

// out <- x + b y, unless b is 0 and `out` is x; then the inner products of `out` with itself and with `partner`.
KERNEL void add_and_dot(Range range, int run, int count, GLOBAL const float* weights, GLOBAL scalar* partials,
                        GLOBAL const scalar* x, scalar b, GLOBAL const scalar* y, GLOBAL scalar* out,
                        GLOBAL const scalar* partner) {
    FOR_EACH (item, range) {
        real with_itself = ZERO, with_partner = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) {
            real value = load(x + i);
            if (b != 0) {
                value = fma(splat(b), load(y + i), value);
                store(out + i, value);
            }
            const real weighted = square(load_float(weights + i)) * value;
            with_itself = fma(weighted, value, with_itself);
            with_partner = fma(weighted, load(partner + i), with_partner);
        }
        store(partials + packed(item, MOST_SUMS), with_itself);
        store(partials + packed(item, MOST_SUMS) + BLOCK, with_partner);
    }
}

// A Krylov basis holds weighted vectors in single precision, one after another.
// The inner products of x with its first `size` vectors, four at a time.
NEWTON_KERNEL void project(Range range, int run, int count, GLOBAL const float* weights, GLOBAL scalar* partials,
                           int size, GLOBAL const float* basis, GLOBAL const scalar* x) {
    FOR_EACH (item, range) {
        GLOBAL scalar* sums = partials + packed(item, MOST_SUMS);
        for (int k = 0; k < size; k += 4) {
            real sum[4] = {ZERO, ZERO, ZERO, ZERO};
            FOR_EACH_IN_RUN (i, item, run, count) {
                const real value = load_float(weights + i) * load(x + i);
                UNROLL for (int j = 0; j < 4; ++j) {
                    sum[j] = fma(value, load_float(basis + (size_t)(k + j < size ? k + j : k) * count + i), sum[j]);
                }
            }
            UNROLL for (int j = 0; j < 4; ++j) store(sums + (k + j) * BLOCK, sum[j]);
        }
    }
}

// x <- own x + the sum of factors[k] basis[k]; which also becomes basis vector `size` if there is room, and whose norm
// is summed.
NEWTON_KERNEL void extend_basis(Range range, int run, int count, GLOBAL const float* weights, GLOBAL scalar* partials,
                                int size, GLOBAL float* basis, GLOBAL scalar* x, scalar own, Factors factors,
                                int has_room) {
    FOR_EACH (item, range) {
        real norm = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) {
            const real weight = load_float(weights + i);
            real value = own * weight * load(x + i);
            UNROLL for (int k = 0; k < MOST_FACTORS; ++k) {  // a device can index an argument only by constants
                if (k < size) value = fma(splat(factors.at[k]), load_float(basis + (size_t)k * count + i), value);
            }
            if (has_room) {
                store_float(basis + (size_t)size * count + i, value);
                value = load_float(basis + (size_t)size * count + i);
            }
            store(x + i, weight > ZERO ? value / weight : ZERO);
            norm = fma(value, value, norm);
        }
        store(partials + packed(item, MOST_SUMS), norm);
    }
}
