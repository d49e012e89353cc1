// The exponential and the logarithm, to a few units of round-off. Each vendor's own round differently, and the host has
// no packed ones.
#pragma once

#include "opencl/kernels/core/arithmetic.cl"

#define LOG_OF_TWO 0.6931471805599453

// Adding ROUNDING_SHIFT leaves a whole number in the lowest bits.
#if SINGLE
#define ROUNDING_SHIFT 12582912.0
#define LOWEST_EXPONENT (-87.0)
#define MANTISSA_BITS 23
#define EXPONENT_BIAS 127
#define SERIES_TERMS 7
#else
#define ROUNDING_SHIFT 6755399441055744.0
#define LOWEST_EXPONENT (-700.0)
#define MANTISSA_BITS 52
#define EXPONENT_BIAS 1023
#define SERIES_TERMS 12
#endif

// For x < -LOWEST_EXPONENT.
INLINE real exponential(real x) {
    x = larger(x, splat(LOWEST_EXPONENT));
    const real shifted = fma(x, splat(1.0 / LOG_OF_TWO), splat(ROUNDING_SHIFT));
    const real rest = fma(shifted - ROUNDING_SHIFT, splat(-LOG_OF_TWO), x);
    real series = ONE;
    UNROLL for (int n = SERIES_TERMS; n > 0; --n) series = fma(series, rest * (1.0 / n), ONE);
    return series * from_bits((bits_of(shifted) + EXPONENT_BIAS) << MANTISSA_BITS);
}

// For positive, normal x.
INLINE real logarithm(real x) {
    const bits exponent = bits_of(x * 1.4142135623730951) >> MANTISSA_BITS;
    const real mantissa = from_bits(bits_of(x) - ((exponent - EXPONENT_BIAS) << MANTISSA_BITS));
    const real ratio = (mantissa - ONE) / (mantissa + ONE);
    real series = ZERO;
    UNROLL for (int n = 2 * SERIES_TERMS - 5; n > 0; n -= 2) series = fma(series, square(ratio), splat(2.0 / n));
    const real doublings = from_bits(exponent + bits_of(splat(ROUNDING_SHIFT))) - splat(ROUNDING_SHIFT + EXPONENT_BIAS);
    return fma(doublings, splat(LOG_OF_TWO), ratio * series);
}

INLINE real power(real base, scalar exponent) { return exponential(exponent * logarithm(base)); }

// For x >= 0.
INLINE real hyperbolic_tangent(real x) {
    const real decay = exponential(-2.0 * smaller(x, splat(30.0)));
    return (ONE - decay) / (ONE + decay);
}
