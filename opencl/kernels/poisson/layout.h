// What the Poisson solver's kernels share with the C++ that launches them.
#pragma once

#include "opencl/kernels/arguments.h"

#ifndef IN_KERNELS
namespace bora::kernels {
#endif

// The earlier solutions from which the next is guessed, and the sums that their fit needs.
enum { REMEMBERED = 6, FIT_SUMS = REMEMBERED * (REMEMBERED + 3) / 2 + 1 };

typedef struct {
    scalar at[REMEMBERED];
} HistoryWeights;

#ifndef IN_KERNELS
}  // namespace bora::kernels
#endif
