// Block sparse matrices in sliced ELLPACK, stored in single precision, and their vectors of records. A block is dense
// in its first `dense` unknowns, column after column, and diagonal in the `loose` ones after them.
#pragma once

#include "opencl/kernels/core/packed.cl"
#include "opencl/kernels/core/records.cl"

typedef struct {
    real at[MOST_UNKNOWNS];
} Values;

INLINE int record_length(int dense, int loose) { return (dense + loose + 1) / 2 * 2; }
INLINE int block_length(int dense, int loose) { return dense * dense + loose; }

// Runs the statement with `dense` and `loose` as constants, so that its loops unroll.
#define SHAPE_CASE(blocks, statement, dense_size, loose_size)                  \
    if (OPTION(blocks, dense) == dense_size && (blocks).loose == loose_size && \
        (loose_size == 0 || OPTION(blocks, loose) == loose_size)) {            \
        const int dense = dense_size, loose = loose_size;                      \
        statement;                                                             \
    }
#define WITH_SHAPE(blocks, statement)   \
    SHAPE_CASE(blocks, statement, 4, 0) \
    SHAPE_CASE(blocks, statement, 4, 1) \
    SHAPE_CASE(blocks, statement, 4, 2) \
    SHAPE_CASE(blocks, statement, 5, 0) \
    SHAPE_CASE(blocks, statement, 5, 1) \
    SHAPE_CASE(blocks, statement, 5, 2)

INLINE Values zero_values(void) {
    const Values values = {{ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO}};
    return values;
}

// `length` is 4, 6 or 8.
INLINE Values load_values(Records records, int length) {
    Values values = zero_values();
    if (length == 4) load_record(records, 0, 4, values.at);
    if (length == 6) load_record(records, 0, 6, values.at);
    if (length == 8) load_record(records, 0, 8, values.at);
    return values;
}

INLINE void store_values(Records records, int length, Values values) {
    if (length == 4) store_record(records, 0, 4, values.at);
    if (length == 6) store_record(records, 0, 6, values.at);
    if (length == 8) store_record(records, 0, 8, values.at);
}

INLINE Values values_plus_times(Values a, real factor, Values b) {
    UNROLL for (int i = 0; i < MOST_UNKNOWNS; ++i) a.at[i] = fma(factor, b.at[i], a.at[i]);
    return a;
}

// sum + block * x, for a block of a packed array.
INLINE Values plus_product(int dense, int loose, Values sum, GLOBAL const float* block, Values x) {
    UNROLL for (int column = 0; column < dense; ++column) {
        UNROLL for (int row = 0; row < dense; ++row) {
            sum.at[row] = fma(load_float(block + (column * dense + row) * BLOCK), x.at[column], sum.at[row]);
        }
    }
    UNROLL for (int i = 0; i < loose; ++i) {
        sum.at[dense + i] = fma(load_float(block + (dense * dense + i) * BLOCK), x.at[dense + i], sum.at[dense + i]);
    }
    return sum;
}

#define MATRIX_ARRAYS GLOBAL const int *starts, GLOBAL const int *columns, GLOBAL const float *entries

INLINE int first_entry(GLOBAL const int* starts, int row) { return starts[row / BLOCK] + row % BLOCK; }

// A block's first pack touches all its cache lines and the others none, so each asks for its share of a later block's.
INLINE void fetch_block_soon(int size, GLOBAL const float* entries, int entry) {
    GLOBAL const float* later = entries + packed(entry + LOOK_AHEAD, size) + (unsigned)entry % BLOCK / LANES * BLOCK;
    UNROLL for (int line = 0; line < size; line += BLOCK / LANES) fetch_soon(later + line * BLOCK);
}

// The product of a row and x, without the row's first `skipped` entries.
INLINE Values row_product(int dense, int loose, int row, int skipped, MATRIX_ARRAYS, GLOBAL scalar* x) {
    const int length = record_length(dense, loose);
    Values sum = zero_values();
    for (int entry = first_entry(starts, row) + skipped * BLOCK, end = starts[row / BLOCK + 1]; entry < end;
         entry += BLOCK) {
        if (dense == 5) fetch_block_soon(block_length(dense, loose), entries, entry);  // 2D ones mostly fit the cache
        sum = plus_product(dense, loose, sum, entries + packed(entry, block_length(dense, loose)),
                           load_values(records_at(x, length, columns + entry, 0), length));
    }
    return sum;
}
