// The scalar matrix-vector product, and the steps of a multigrid cycle, each of which is one such product.
#pragma once

#include "opencl/kernels/core/packed.cl"

#define SCALAR_MATRIX                                                                                              \
    GLOBAL const int *starts, GLOBAL const int *columns, GLOBAL const float *values, GLOBAL const float *row_sums, \
        GLOBAL const scalar *x

INLINE real gather(GLOBAL const scalar* array, GLOBAL const int* indices) {
    real values = ZERO;
    UNROLL for (int i = 0; i < LANES; ++i) LANE(values, i) = array[(unsigned)indices[i]];
    return values;
}

INLINE real general_row(int row, real sum, SCALAR_MATRIX) {
    FOR_EACH_ENTRY (entry, starts, row) sum = fma(load_float(values + entry), gather(x, columns + entry), sum);
    return sum;
}

INLINE real laplacian_row(int row, SCALAR_MATRIX) {
    const real own = load(x + row);
    real sum = load_float(row_sums + row) * own;
    FOR_EACH_ENTRY (entry, starts, row) sum = fma(load_float(values + entry), gather(x, columns + entry) - own, sum);
    return sum;
}

#define GENERAL_ROW(row, sum) general_row(row, sum, starts, columns, values, row_sums, x)
#define LAPLACIAN_ROW(row) laplacian_row(row, starts, columns, values, row_sums, x)

LIQUID_KERNEL void scalar_product(Range range, SCALAR_MATRIX, GLOBAL scalar* y) {
    FOR_EACH (row, range) store(y + row, LAPLACIAN_ROW(row));
}

LIQUID_KERNEL void scalar_residual(Range range, SCALAR_MATRIX, GLOBAL const scalar* b, GLOBAL scalar* residual) {
    FOR_EACH (row, range) store(residual + row, load(b + row) - LAPLACIAN_ROW(row));
}

LIQUID_KERNEL void scalar_relax(Range range, SCALAR_MATRIX, GLOBAL const scalar* b, GLOBAL const float* weights,
                                GLOBAL scalar* next) {
    FOR_EACH (row, range) {
        store(next + row, fma(load_float(weights + row), load(b + row) - LAPLACIAN_ROW(row), load(x + row)));
    }
}

// It also takes the coarse level's first smoothing step, from zero.
LIQUID_KERNEL void restrict_residual(Range range, SCALAR_MATRIX, GLOBAL const float* weights, GLOBAL scalar* b,
                                     GLOBAL scalar* iterate) {
    FOR_EACH (row, range) {
        const real value = GENERAL_ROW(row, ZERO);
        store(b + row, value);
        store(iterate + row, load_float(weights + row) * value);
    }
}

LIQUID_KERNEL void add_correction(Range range, SCALAR_MATRIX, GLOBAL scalar* y) {
    FOR_EACH (row, range) store(y + row, GENERAL_ROW(row, load(y + row)));
}

LIQUID_KERNEL void remember_solution(Range range, SCALAR_MATRIX, GLOBAL scalar* copy, GLOBAL scalar* product) {
    FOR_EACH (row, range) {
        store(copy + row, load(x + row));
        store(product + row, LAPLACIAN_ROW(row));
    }
}
