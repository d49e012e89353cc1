// What the Poisson solver's kernels share with the C++ that launches them.
#pragma once

// The host's kernels have their own copy, inside their namespace.
#if defined(__cplusplus) && !defined(LANES)
namespace bora::kernels {
#endif

// The earlier solutions from which the next is guessed, and the sums that their fit needs.
enum { REMEMBERED = 6, FIT_SUMS = REMEMBERED * (REMEMBERED + 3) / 2 + 1 };

typedef struct {
    double at[REMEMBERED];
} HistoryWeights;

#if defined(__cplusplus) && !defined(LANES)
}  // namespace bora::kernels
#endif
