#pragma once

#include "opencl/kernels/linear/blocks.cl"

INLINE void multiply_rows(int dense, int loose, Range range, MATRIX_ARRAYS, GLOBAL scalar* x, GLOBAL scalar* y) {
    const int length = record_length(dense, loose);
    FOR_EACH (row, range) {
        FOR_EACH_ENTRY (entry, starts, row)
            fetch_records_soon(records_at(x, length, columns + entry + LOOK_AHEAD, 0), 0);
        store_values(records_from(y, length, row), length,
                     row_product(dense, loose, row, 0, starts, columns, entries, x));
    }
}

// y <- A x
NEWTON_KERNEL void block_product(Range range, BlockShape blocks, MATRIX_ARRAYS, GLOBAL scalar* x, GLOBAL scalar* y) {
    WITH_SHAPE(blocks, multiply_rows(dense, loose, range, starts, columns, entries, x, y))
}
