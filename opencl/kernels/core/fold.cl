// A GPU leaves too many partial results for the host to read, so it folds them first.
#pragma once

#include "opencl/kernels/core/packed.cl"

// There is a work item for each component of each of the `count` folded items. See Reduction.
KERNEL void fold_partials(Range range, Reduction form, int items, GLOBAL const scalar* partials, int count,
                          GLOBAL scalar* folded) {
    FOR_EACH (work, range) {
        const int component = work / count, item = work % count;
        const bool has_low_part = component < form.precise_end;
        if (has_low_part && component % 2 == 1) continue;
        Sum sum = {ZERO, ZERO};
        real largest = splat(-HUGE_NUMBER);
        for (int i = item; i < items; i += count) {
            GLOBAL const scalar* from = partials + packed(i, form.stride) + component * BLOCK;
            largest = larger(load(from), largest);
            sum = add_term(sum, load(from));
            if (has_low_part) sum.low += load(from + BLOCK);
        }
        GLOBAL scalar* to = folded + packed(item, form.stride) + component * BLOCK;
        if (has_low_part) {
            store_sum(to, sum);
        } else {
            store(to, component < form.sums_end ? sum.high + sum.low : largest);
        }
    }
}
