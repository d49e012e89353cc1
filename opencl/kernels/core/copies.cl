// Plain data movement, for any solver.
#pragma once

#include "opencl/kernels/core/packed.cl"
#include "opencl/kernels/core/records.cl"

// Copies the first `values` of the listed records, one or an even number, into a dense buffer.
KERNEL void pack_records(Range range, int length, int values, GLOBAL const int* slots, GLOBAL scalar* records,
                         GLOBAL scalar* buffer) {
    FOR_EACH (item, range) {
        for (int i = item; i < item + LANES; ++i) {
            if (slots[i] < 0) break;
            GLOBAL const scalar* record = records + (size_t)slots[i] * length;
            if (values == 1) buffer[i] = *record;
            for (int k = 0; k + 1 < values; k += 2)
                WRITE(pair, buffer + (size_t)i * values + k, READ(pair, record + k));
        }
    }
}

KERNEL void unpack_records(Range range, int length, int values, GLOBAL const int* slots, GLOBAL scalar* records,
                           GLOBAL scalar* buffer) {
    FOR_EACH (item, range) {
        for (int i = item; i < item + LANES; ++i) {
            if (slots[i] < 0) break;
            GLOBAL scalar* record = records + (size_t)slots[i] * length;
            if (values == 1) *record = buffer[i];
            for (int k = 0; k + 1 < values; k += 2)
                WRITE(pair, record + k, READ(pair, buffer + (size_t)i * values + k));
        }
    }
}
