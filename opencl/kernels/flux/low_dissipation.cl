// The low-dissipation scheme draws a face's two states towards their mean, where every flux becomes the central one
// that keeps kinetic energy (Kennedy & Gruber 2008). What is left of the jump between them is the share of upwinding.
#pragma once

#include "opencl/kernels/flux/riemann_problem.cl"
#include "opencl/kernels/gas/gradient.cl"
#include "opencl/kernels/gas/roughness.cl"

#define BEND (1.0 / 12.0)  // on an even mesh, this raises the mean of linear states to fourth order

// The shares of upwinding: everywhere, for waves as short as the mesh, and on a skewed face. They are a little more
// than keeps noise from growing on tetrahedra. Those of density and pressure cost eddies little, so they are the
// larger.
#define VELOCITY_FLOOR 0.003
#define VELOCITY_WIGGLE 0.1
#define VELOCITY_SKEW 0.03
#define THERMAL_FLOOR 0.03
#define THERMAL_WIGGLE 0.3
#define THERMAL_SKEW 0.1
#define FULL_SKEW 0.1  // of the distance between the cells, from its middle to the face's centre

// The square of a change in density and pressure, times a factor that the whole face shares.
INLINE real thermal_size(Model gas, Primitive q, Primitive change) {
    return fma(square(change.pressure), square(q.density), square(gas.gamma * q.pressure * change.density));
}

// From 0 for a smooth field to 1/2 for a sawtooth: a wave of phase a from cell to cell leaves sin^2(a / 2) of the
// cells' difference as a jump on the face.
INLINE real wiggle(real jump_squared, real difference_squared) {
    return jump_squared / (jump_squared + difference_squared + TINY);
}

// The shares for the velocity, and for density and pressure.
INLINE Two upwind_shares(Model gas, Primitive mean, Primitive jump, Side left, Side right, Vector n) {
    const Primitive difference = primitive_minus(right.departure, left.departure);
    const Vector span = minus(left.offset, right.offset), aside = plus(left.offset, right.offset);
    const real skew = smaller(sqrt(inner(aside, aside) / inner(span, span)) * (0.5 / FULL_SKEW), ONE);
    const real velocity_jump = inner(jump.velocity, jump.velocity), thermal_jump = thermal_size(gas, mean, jump);
    const real velocity_difference = inner(difference.velocity, difference.velocity);
    const real thermal_difference = thermal_size(gas, mean, difference);
    const real u = wiggle(velocity_jump, velocity_difference), t = wiggle(thermal_jump, thermal_difference);
    const real for_velocity = fma(VELOCITY_WIGGLE * u, u, fma(splat(VELOCITY_SKEW), skew, splat(VELOCITY_FLOOR)));
    const real for_thermal = fma(splat(THERMAL_WIGGLE), t, fma(splat(THERMAL_SKEW), skew, splat(THERMAL_FLOOR)));

    // Sound mixes the two, and in a fast stream would gain energy if either share were much below the other.
    const real mach_squared = square(inner(mean.velocity, n)) * mean.density / (gas.gamma * mean.pressure);
    real least =
        smaller(mach_squared * fma(splat(0.75), mach_squared, splat(0.25)), ONE) * larger(for_velocity, for_thermal);

    // With no model to drain them, eddies that the mesh cannot carry would break up into noise that is heard.
    if (gas.filtering > 0) {
        const real as_thermal = gas.gamma * mean.pressure * cube(mean.density);  // by acoustic energy
        const real all = wiggle(fma(as_thermal, velocity_jump, thermal_jump),
                                fma(as_thermal, velocity_difference, thermal_difference));
        least = larger(least, smaller(gas.filtering * all, ONE));
    }
    const Two shares = {larger(for_velocity, least), larger(for_thermal, least)};
    return shares;
}

INLINE RiemannProblem centered(Model gas, RiemannProblem face, Side left, Side right, Primitive bend, real roughness) {
    const real shock = limiter_weight(roughness);
    const Primitive jump = primitive_minus(face.right, face.left);
    Primitive mean = primitive_plus_times(face.left, HALF, jump);
    if (OPTION(gas, order) == 2) mean = primitive_plus_times(mean, (ONE - shock) * BEND, bend);
    const Two shares = upwind_shares(gas, whole(gas.datum, mean), jump, left, right, face.n);
    const real least = larger(shock, larger(left.upwinding, right.upwinding));
    const real for_velocity = larger(least, shares.a), for_thermal = larger(least, shares.b);
    const Primitive kept =
        primitive(for_thermal * jump.density, times(for_velocity, jump.velocity), for_thermal * jump.pressure);
    face.left = primitive_plus_times(mean, -HALF, kept);
    face.right = primitive_plus_times(mean, HALF, kept);
    return face;
}
