// The surface integral of Ffowcs Williams and Hawkings in a uniform stream, for one instant of the flow: each panel's
// sound, sorted into bins by the time that it takes to reach a listener. See solver/acoustics/delay_bins.hpp.
#pragma once

#include "opencl/kernels/core/elementary.cl"
#include "opencl/kernels/core/packed.cl"
#include "opencl/kernels/core/records.cl"

// The cubic B-splines about a position, from the knot before `knot` on, and their derivatives.
typedef struct {
    real knot, value[4], slope[4];
} Spline;

INLINE Spline spline_at(real x) {
    const real knot = (x - HALF + ROUNDING_SHIFT) - ROUNDING_SHIFT;
    const real f = x - knot, g = ONE - f;
    const Spline spline = {knot,
                           {(1.0 / 6) * g * square(g), fma(square(f), fma(HALF, f, -ONE), splat(2.0 / 3)),
                            fma(square(g), fma(HALF, g, -ONE), splat(2.0 / 3)), (1.0 / 6) * f * square(f)},
                           {-HALF * square(g), f * fma(splat(1.5), f, splat(-2.0)), g * fma(splat(-1.5), g, splat(2.0)),
                            HALF * square(f)}};
    return spline;
}

// Adds `level` and the time derivative of `rate`. Each term is rounded to the last bit of `grain`, which makes the sums
// exact, and so the same in any order.
INLINE void deposit(GLOBAL scalar* taps, real record, Spline delay, real level, real rate, real grain) {
    Records records;
    records.length = 4;
    UNROLL for (int i = 0; i < LANES; ++i) records.lane[i] = taps + (size_t)(int)LANE(record, i) * 4;
    real terms[4];
    UNROLL for (int j = 0; j < 4; ++j) terms[j] = (fma(level, delay.value[j], -rate * delay.slope[j]) + grain) - grain;
    const Four old = load_four(records, 0);
    const Four sum = {{old.low.a + terms[0], old.low.b + terms[1]}, {old.high.a + terms[2], old.high.b + terms[3]}};
    store_four(records, 0, sum);
}

// An item is a listener and a chunk of panels, and has its own records of four taps. `places` has each image of all the
// listeners. A panel is its centre; its source is a flow of mass over the sampling interval, and a force.
KERNEL void delay_panels(Range range, Propagation air, GLOBAL const scalar* listeners, GLOBAL const scalar* places,
                         GLOBAL const scalar* panels, GLOBAL const scalar* sources, GLOBAL scalar* taps) {
    const Vector mach = vector(splat(air.mach[0]), splat(air.mach[1]), splat(air.mach[2]));
    FOR_EACH (item, range) {
        const int chunk = item / air.listeners, listener = item % air.listeners;
        GLOBAL const scalar* own = listeners + packed(listener, LISTENER_COUNT);
        GLOBAL scalar* bins = taps + (size_t)chunk * air.records * 4;
        const real origin = load(own + LISTENER_ORIGIN * BLOCK), grain = load(own + LISTENER_GRAIN * BLOCK);
        const real bin_stride = load(own + LISTENER_BIN_STRIDE * BLOCK);
        const real ring_stride = load(own + LISTENER_RING_STRIDE * BLOCK);
        const int end = (chunk + 1) * air.chunk < air.panels ? (chunk + 1) * air.chunk : air.panels;
        for (int image = 0; image < air.images; ++image) {
            const Vector place = load_vector(places + packed(image * air.listeners + listener, 3));
            for (int panel = chunk * air.chunk; panel < end; ++panel) {
                const Vector reach = minus(place, splat_vector(panels + (size_t)3 * panel));
                const Vector force = splat_vector(sources + (size_t)4 * panel + 1);
                const real drift = inner(mach, reach);
                const Vector leaning = plus_times(times(splat(air.squeeze), reach), drift, mach);
                const real distance = sqrt(inner(leaning, reach));
                const real closeness = ONE / distance;
                const real thrust = inner(force, leaning) * closeness;
                const real rate = fma(splat(air.slowness), thrust - inner(force, mach), splat(sources[4 * panel]));
                const Spline delay = spline_at(air.slowness * (distance - drift));
                const real record = fma(bin_stride, delay.knot, origin);
                if (!air.is_flat) {
                    deposit(bins, record, delay, thrust * square(closeness), rate * closeness, grain);
                    continue;
                }
                // A 2D wave's tail depends on the distance, so there are bins for each of a few rings.
                const Spline ring = spline_at(splat(RINGS_AN_E_FOLD) * logarithm(air.slowness * distance));
                const real level = -splat(RINGS_AN_E_FOLD) * thrust * closeness;
                UNROLL for (int j = 0; j < 4; ++j) {
                    deposit(bins, fma(ring_stride, ring.knot + splat(j), record), delay, level * ring.slope[j],
                            rate * ring.value[j], grain);
                }
            }
        }
    }
}

// Moves the sum over the chunks to `totals`.
KERNEL void merge_chunks(Range range, int chunks, int values, GLOBAL scalar* taps, GLOBAL scalar* totals) {
    FOR_EACH (i, range) {
        real sum = ZERO;
        for (int chunk = 0; chunk < chunks; ++chunk) {
            sum += load(taps + (size_t)chunk * values + i);
            store(taps + (size_t)chunk * values + i, ZERO);
        }
        store(totals + i, sum);
    }
}
