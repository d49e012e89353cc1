// Packed arrays (see arguments.h), and rows of varying length stored in them.
#pragma once

#include "opencl/kernels/core/vector.cl"

// Where an item's first component is; the next is BLOCK further on.
INLINE size_t packed(int item, int components) {
    const size_t lane = LANES == BLOCK ? 0 : (unsigned)item % BLOCK;
    return ((size_t)item - lane) * components + lane;
}

// The same for an item that need not start a pack.
INLINE size_t packed_lane(int item, int components) {
    return (size_t)(item / BLOCK * BLOCK) * components + item % BLOCK;
}

INLINE Vector load_vector(GLOBAL const scalar* from) {
    return vector(load(from), load(from + BLOCK), load(from + 2 * BLOCK));
}

INLINE Vector load_float_vector(GLOBAL const float* from) {
    return vector(load_float(from), load_float(from + BLOCK), load_float(from + 2 * BLOCK));
}

// One vector, in every lane.
INLINE Vector splat_vector(GLOBAL const scalar* from) { return vector(splat(from[0]), splat(from[1]), splat(from[2])); }

INLINE void store_vector(GLOBAL scalar* to, Vector value) {
    store(to, value.x);
    store(to + BLOCK, value.y);
    store(to + 2 * BLOCK, value.z);
}

// Sliced ELLPACK: the rows of a block are padded to one length and interleaved, and starts[block] is where they begin.
#define FOR_EACH_ENTRY(entry, starts, row)                                                                  \
    for (int entry = starts[row / BLOCK] + row % BLOCK, row_end = starts[row / BLOCK + 1]; entry < row_end; \
         entry += BLOCK)

// The rows or lines of a block that one work item does. It takes them in turn, so that it uses whole cache lines.
enum { OWN_PACKS = LANES == 1 ? 1 : BLOCK / LANES };

#define FOR_EACH(item, range) FOR_EVERY (LANES, item, range)
#define FOR_EACH_OWN_BLOCK(item, range) FOR_EVERY (LANES == 1 ? 1 : BLOCK, item, range)

// In a kernel that sums, each work item leaves its own partial sums. A pack covers `run` consecutive values for each
// of its lanes, and a GPU's neighbouring items read neighbouring values.
#if LANES == 1
#define FOR_EACH_IN_RUN(i, item, run, count) for (int i = item; i < count; i += range.end)
#else
#define FOR_EACH_IN_RUN(i, item, run, count) \
    for (int i = item * run, run_end = i < count - run * LANES ? i + run * LANES : count; i < run_end; i += LANES)
#endif

INLINE void store_sum(GLOBAL scalar* to, Sum sum) {
    store(to, sum.high);
    store(to + BLOCK, sum.low);
}
