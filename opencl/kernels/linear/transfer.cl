// Between the levels of an aggregation multigrid, where a coarse row is the sum of some fine ones. Only the dense
// unknowns go down: turbulence variables span many orders within an aggregate, so a constant correction harms them.
#pragma once

#include "opencl/kernels/linear/blocks.cl"

// The sum of the records that each row lists; padding names a record that stays zero.
NEWTON_KERNEL void restrict_rows(Range range, int fine_length, int length, GLOBAL const int* starts,
                                 GLOBAL const int* children, GLOBAL scalar* fine, GLOBAL scalar* coarse) {
    FOR_EACH (row, range) {
        Values sum = zero_values();
        FOR_EACH_ENTRY (entry, starts, row) {
            sum = values_plus_times(sum, ONE, load_values(records_at(fine, fine_length, children + entry, 0), length));
        }
        store_values(records_from(coarse, length, row), length, sum);
    }
}

// Gives each row its parent's value.
NEWTON_KERNEL void prolong_rows(Range range, int fine_length, int length, GLOBAL const int* parents,
                                GLOBAL scalar* coarse, GLOBAL scalar* fine) {
    FOR_EACH (row, range) {
        store_values(records_from(fine, fine_length, row), fine_length,
                     load_values(records_at(coarse, length, parents + row, 0), length));
    }
}

INLINE void merge_block(int fine_size, int size, int entry, GLOBAL const int* starts, GLOBAL const int* parts,
                        GLOBAL const float* fine, GLOBAL float* coarse) {
    scalar sum[MOST_UNKNOWNS * MOST_UNKNOWNS];
    UNROLL for (int i = 0; i < size; ++i) sum[i] = 0;
    for (int k = starts[entry]; k < starts[entry + 1]; ++k) {
        GLOBAL const float* block = fine + packed_lane(parts[k], fine_size);
        UNROLL for (int i = 0; i < size; ++i) sum[i] += (scalar)block[i * BLOCK];
    }
    UNROLL for (int i = 0; i < size; ++i) coarse[packed_lane(entry, size) + i * BLOCK] = (float)sum[i];
}

// The Galerkin product: each coarse entry is the sum of the fine ones parts[starts[entry]] onwards.
NEWTON_KERNEL void merge_blocks(Range range, BlockShape blocks, GLOBAL const int* starts, GLOBAL const int* parts,
                                GLOBAL const float* fine, GLOBAL float* coarse) {
    FOR_EACH (item, range) {
        for (int entry = item; entry < item + LANES; ++entry) {
            WITH_SHAPE(blocks,
                       merge_block(block_length(dense, loose), dense * dense, entry, starts, parts, fine, coarse))
        }
    }
}
