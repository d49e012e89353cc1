// Gauss-Seidel by lines: each lane solves one line of strongly coupled rows exactly, as a block tridiagonal system.
// A line's rows are in the same lane of consecutive blocks, and lengths[block] is their number in the first such block
// and 0 in the others. A row's first entry is its diagonal; in a line, the next row and the one before follow.
#pragma once

#include "opencl/kernels/linear/blocks.cl"

// The factored diagonal blocks, which may lie in the place of the matrix's own.
#define INVERSE_ARRAYS GLOBAL const int *inverse_starts, GLOBAL float *inverses

enum { NEXT_ENTRY = BLOCK, PREVIOUS_ENTRY = 2 * BLOCK };

INLINE Values column_of(int dense, GLOBAL const float* block, int column) {
    Values values = zero_values();
    UNROLL for (int row = 0; row < dense; ++row) values.at[row] = load_float(block + (column * dense + row) * BLOCK);
    return values;
}

// Padding rows are all zero, and so are their inverses.
INLINE real reciprocal(real x) { return x == ZERO ? ZERO : ONE / x; }

// Gauss-Jordan by columns. The pseudo-time term keeps the pivots from zero.
INLINE void invert(int dense, Values* columns) {
    for (int k = 0; k < dense; ++k) {
        const real scale = reciprocal(columns[k].at[k]);
        columns[k].at[k] = ONE;
        for (int row = 0; row < dense; ++row) columns[k].at[row] *= scale;
        for (int column = 0; column < dense; ++column) {
            if (column == k) continue;
            const real factor = -columns[column].at[k];
            columns[column].at[k] = ZERO;
            for (int row = 0; row < dense; ++row) {
                columns[column].at[row] = fma(factor, columns[k].at[row], columns[column].at[row]);
            }
        }
    }
}

INLINE void factor_row(int dense, int loose, int row, bool has_previous, GLOBAL const int* starts,
                       GLOBAL const float* entries, INVERSE_ARRAYS) {
    const int size = block_length(dense, loose);
    GLOBAL const float* diagonal = entries + packed(first_entry(starts, row), size);
    const int before = has_previous ? row - BLOCK : row;
    GLOBAL const float* lower = diagonal + (has_previous ? PREVIOUS_ENTRY * size : 0);
    GLOBAL const float* upper = entries + packed(first_entry(starts, before) + (has_previous ? NEXT_ENTRY : 0), size);
    GLOBAL const float* earlier = inverses + packed(first_entry(inverse_starts, before), size);
    GLOBAL float* inverse = inverses + packed(first_entry(inverse_starts, row), size);

    Values columns[MOST_UNKNOWNS];
    for (int column = 0; column < dense; ++column) {
        columns[column] = column_of(dense, diagonal, column);
        if (!has_previous) continue;
        const Values through = plus_product(dense, 0, zero_values(), earlier, column_of(dense, upper, column));
        columns[column] =
            values_plus_times(columns[column], -ONE, plus_product(dense, 0, zero_values(), lower, through));
    }
    invert(dense, columns);
    for (int i = 0; i < dense * dense; ++i) store_float(inverse + i * BLOCK, columns[i / dense].at[i % dense]);
    for (int i = dense * dense * BLOCK; i < size * BLOCK; i += BLOCK) {
        const real through =
            has_previous ? load_float(lower + i) * load_float(earlier + i) * load_float(upper + i) : ZERO;
        store_float(inverse + i, reciprocal(load_float(diagonal + i) - through));
    }
}

NEWTON_KERNEL void factor_lines(Range range, BlockShape blocks, GLOBAL const int* lengths, GLOBAL const int* starts,
                                GLOBAL const float* entries, INVERSE_ARRAYS) {
    FOR_EACH (first, range) {
        for (int k = 0; k < lengths[first / BLOCK]; ++k) {
            if (OPTION(blocks, dense) == 4)
                factor_row(4, blocks.loose, first + k * BLOCK, k > 0, starts, entries, inverse_starts, inverses);
            if (OPTION(blocks, dense) == 5)
                factor_row(5, blocks.loose, first + k * BLOCK, k > 0, starts, entries, inverse_starts, inverses);
        }
    }
}

INLINE void relax_line(int dense, int loose, int first, int count, MATRIX_ARRAYS, INVERSE_ARRAYS, GLOBAL scalar* b,
                       GLOBAL scalar* x) {
    const int length = record_length(dense, loose);
    const int size = block_length(dense, loose);
    Values solved[OWN_PACKS];
    for (int k = 0; k < count * OWN_PACKS; ++k) {
        const int pack = k % OWN_PACKS, row = first + k / OWN_PACKS * BLOCK + pack * LANES;
        Values known = row_product(dense, loose, row, count > 1 ? 3 : 1, starts, columns, entries, x);
        if (k >= OWN_PACKS) {
            known = plus_product(dense, loose, known, entries + packed(first_entry(starts, row) + PREVIOUS_ENTRY, size),
                                 solved[pack]);
        }
        const Values rest = values_plus_times(load_values(records_from(b, length, row), length), -ONE, known);
        solved[pack] =
            plus_product(dense, loose, zero_values(), inverses + packed(first_entry(inverse_starts, row), size), rest);
        store_values(records_from(x, length, row), length, solved[pack]);
    }
    for (int k = (count - 1) * OWN_PACKS - 1; k >= 0; --k) {
        const int pack = k % OWN_PACKS, row = first + k / OWN_PACKS * BLOCK + pack * LANES;
        const Records own = records_from(x, length, row);
        const Values push = plus_product(dense, loose, zero_values(),
                                         entries + packed(first_entry(starts, row) + NEXT_ENTRY, size), solved[pack]);
        solved[pack] = values_plus_times(
            load_values(own, length), -ONE,
            plus_product(dense, loose, zero_values(), inverses + packed(first_entry(inverse_starts, row), size), push));
        store_values(own, length, solved[pack]);
    }
}

INLINE void relax_rows(int dense, int loose, Range range, GLOBAL const int* lengths, MATRIX_ARRAYS, INVERSE_ARRAYS,
                       GLOBAL scalar* b, GLOBAL scalar* x) {
    FOR_EACH_OWN_BLOCK (first, range) {
        const int count = lengths[first / BLOCK];
        if (count > 0) relax_line(dense, loose, first, count, starts, columns, entries, inverse_starts, inverses, b, x);
    }
}

// The range is one colour: none of its lines is coupled to another.
NEWTON_KERNEL void relax_lines(Range range, BlockShape blocks, GLOBAL const int* lengths, MATRIX_ARRAYS, INVERSE_ARRAYS,
                               GLOBAL scalar* b, GLOBAL scalar* x) {
    WITH_SHAPE(blocks,
               relax_rows(dense, loose, range, lengths, starts, columns, entries, inverse_starts, inverses, b, x))
}
