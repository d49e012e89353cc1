// Van Albada's limiter (van Albada, van Leer & Roberts 1982) along the line between two cells' centres. Differences
// well below SMOOTH_SHARE of the local density, sound speed or pressure pass unlimited, which keeps second order at
// smooth extrema in any units. The velocity is limited as a vector, so no axis is special.
#pragma once

#include "opencl/kernels/gas/gradient.cl"
#include "opencl/kernels/gas/roughness.cl"

#define SMOOTH_SHARE 0.02
#define SKEW_MARGIN 4.0
#define WIDEST_SHARE 0.5

// The share of a slope that is kept, from the product and the summed squares of the differences on its two sides.
// On a skewed face, part of the change is across that line. The share must vary gently on that part's scale too, or it
// would amplify any noise in the differences.
INLINE real van_albada(real product, real squares, real scale_squared, real skew_squared, real weight) {
    const real floor = fma(splat(SKEW_MARGIN * SKEW_MARGIN), skew_squared, SMOOTH_SHARE * SMOOTH_SHARE * scale_squared);
    const real kept = larger(fma(splat(2.0), product, floor), ZERO) / (squares + floor);
    return fma(weight, kept - ONE, ONE);
}

INLINE real van_albada_scalar(real behind, real ahead, real scale, real skew, real weight) {
    return van_albada(behind * ahead, fma(behind, behind, square(ahead)), square(scale), square(skew), weight);
}

// The side's step, limited. `ahead` is the difference to the cell that is `span` away.
INLINE Primitive limited(Model gas, Side side, Primitive ahead, Vector span, real weight) {
    const Primitive q = side.value, change = side.step;
    const Primitive slope = along(side.gradient, span);
    const Primitive behind = primitive_minus(primitive_plus(slope, slope), ahead);
    const Primitive skew = primitive_plus_times(along(side.gradient, side.offset), -HALF, slope);
    const real velocity_share =
        van_albada(inner(behind.velocity, ahead.velocity),
                   inner(behind.velocity, behind.velocity) + inner(ahead.velocity, ahead.velocity),
                   sound_speed_squared(gas, q), inner(skew.velocity, skew.velocity), weight);
    return primitive(
        change.density * van_albada_scalar(behind.density, ahead.density, q.density, skew.density, weight),
        times(velocity_share, change.velocity),
        change.pressure * van_albada_scalar(behind.pressure, ahead.pressure, q.pressure, skew.pressure, weight));
}

INLINE real within_share(real change, real value) {
    return smaller(larger(change, -WIDEST_SHARE * value), WIDEST_SHARE * value);
}

// The departure of the side's value + share * change, with density and pressure kept near the cell's. Far below they
// could be negative; far above, the outflow would not dwindle with the cell's contents, and would drain it.
INLINE Primitive safely_extrapolated(Side side, real share, Primitive change) {
    const Primitive q = side.departure, step = primitive_times(share, change);
    return primitive(q.density + within_share(step.density, side.value.density), plus(q.velocity, step.velocity),
                     q.pressure + within_share(step.pressure, side.value.pressure));
}
