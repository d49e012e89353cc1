// Third order's integration over a face. The flux of a face's mean state is not the mean of its flux; the difference is
// second order, so the gradient and the face's second moments give it to third, with no further Riemann problem.
#pragma once

#include "opencl/kernels/gas/gradient.cl"
#include "opencl/kernels/gas/roughness.cl"

// The correlations along one axis of the face, and with the turning of its normal. `change` is over that axis.
INLINE Conserved spread_along(Model gas, Primitive q, real volume, Primitive change, Vector n, Vector tilt) {
    const real mass = q.density * inner(change.velocity, n);
    const real enthalpy =
        fma(gas.gamma * gas.energy_ratio * volume, fma(-q.pressure * volume, change.density, change.pressure),
            inner(q.velocity, change.velocity));
    const real pressure = -0.5 * (gas.gamma - 1.0) * q.density * inner(change.velocity, change.velocity);
    return conserved_plus(conserved(ZERO, plus_times(times(mass, change.velocity), pressure, n),
                                    fma(mass, enthalpy, pressure * inner(q.velocity, n))),
                          euler_flux_change(gas, q, change, tilt));
}

// For a unit area. `shape` has the face's axes and tilts.
INLINE Conserved spread_flux(Model gas, Side left, Side right, Vector n, GLOBAL const float* shape) {
    const Primitive q = primitive_times(HALF, primitive_plus(left.value, right.value));
    const real volume = ONE / q.density;
    const real share = HALF * (ONE - shock_weight(larger(left.gradient.roughness, right.gradient.roughness)));
    Conserved sum = ZERO_CONSERVED;
    for (int k = 0; k < 2; ++k) {
        const Vector axis = times(share, load_float_vector(shape + (SHAPE_AXES + 3 * k) * BLOCK));
        const Primitive change = primitive_plus(along(left.gradient, axis), along(right.gradient, axis));
        sum = conserved_plus(
            sum, spread_along(gas, q, volume, change, n, load_float_vector(shape + (SHAPE_TILTS + 3 * k) * BLOCK)));
    }
    return sum;
}
