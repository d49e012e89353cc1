// Kernels that find out what a device can do.
#pragma once

#include "opencl/kernels/core/packed.cl"

// The STREAM triad (McCalpin 1995), in place, so that the bytes it moves are exactly those it names.
KERNEL void triad(Range range, GLOBAL scalar* a, GLOBAL const scalar* b, GLOBAL const scalar* c) {
    FOR_EACH (i, range) {
        store(a + i, fma(load(b + i), load(c + i), load(a + i)));
    }
}

KERNEL void read_three(Range range, int run, int count, GLOBAL const scalar* a, GLOBAL const scalar* b,
                       GLOBAL const scalar* c, GLOBAL scalar* sums) {
    FOR_EACH (item, range) {
        real sum = ZERO;
        FOR_EACH_IN_RUN (i, item, run, count) sum += fma(load(b + i), load(c + i), load(a + i));
        store(sums + item, sum);
    }
}

// PEAK_CHAINS multiply-adds in each round, none of which waits for another.
KERNEL void multiply_adds(Range range, int rounds, scalar factor, GLOBAL scalar* values) {
    FOR_EACH (i, range) {
        real chains[PEAK_CHAINS];
        UNROLL for (int k = 0; k < PEAK_CHAINS; ++k) chains[k] = load(values + i) + splat(k);
        for (int round = 0; round < rounds; ++round) {
            UNROLL for (int k = 0; k < PEAK_CHAINS; ++k) chains[k] = fma(chains[k], splat(factor), HALF);
        }
        UNROLL for (int k = 1; k < PEAK_CHAINS; ++k) chains[0] += chains[k];
        store(values + i, chains[0]);
    }
}

// Tells which text and options a precompiled program was made from.
KERNEL void identify(Range range, GLOBAL int* identity) {
    FOR_EACH (i, range) {
        if (i == 0) identity[0] = PROGRAM_IDENTITY, identity[1] = LANES;
    }
}
