// Arithmetic on packs. It uses only operations that IEEE 754 defines to the last bit, with fused multiply-adds
// written out, so that every device computes the same result.
#pragma once

#define ZERO splat(0.0)
#define HALF splat(0.5)
#define ONE splat(1.0)

// The relative step of a difference quotient, and bounds that are far beyond any quantity of a flow.
#if SINGLE
#define NUDGE 1e-3
#define TINY 1e-30
#define HUGE_NUMBER 1e30
#else
#define NUDGE 1e-6
#define TINY 1e-150
#define HUGE_NUMBER 1e150
#endif

INLINE real larger(real a, real b) { return a > b ? a : b; }
INLINE real smaller(real a, real b) { return a < b ? a : b; }
INLINE real square(real x) { return x * x; }
INLINE real cube(real x) { return x * x * x; }
INLINE real between(real a, real b, real share) { return fma(share, b - a, a); }

// Rises smoothly from exactly 0 at `from` to 1 at `to`.
INLINE real ramp(real x, scalar from, scalar to) {
    const real t = smaller(larger((x - from) * (1.0 / (to - from)), ZERO), ONE);
    return t * t * fma(splat(-2.0), t, splat(3.0));
}

// A sum whose `low` part keeps what `high` rounds away (Knuth's two-sum).
typedef struct {
    real high, low;
} Sum;

INLINE Sum add_term(Sum sum, real term) {
    const real high = sum.high + term;
    const real taken = high - sum.high;
    const Sum result = {high, sum.low + ((sum.high - (high - taken)) + (term - taken))};
    return result;
}
