#pragma once

#include "opencl/kernels/gas/state.cl"

INLINE real total_energy(Model gas, Primitive q) {
    return fma(HALF * q.density, inner(q.velocity, q.velocity), gas.energy_ratio * q.pressure);
}

INLINE real sound_speed_squared(Model gas, Primitive q) { return gas.gamma * q.pressure / q.density; }
INLINE real sound_speed(Model gas, Primitive q) { return sqrt(sound_speed_squared(gas, q)); }
INLINE real temperature_of(Model gas, Primitive q) { return q.pressure / (gas.gas_constant * q.density); }

// The derivatives of the conserved variables and of the Euler flux along a change of q.
INLINE Conserved conserved_change(Model gas, Primitive q, Primitive change) {
    const Vector momentum = times(q.density, change.velocity);
    return conserved(change.density, plus_times(momentum, change.density, q.velocity),
                     fma(HALF * change.density, inner(q.velocity, q.velocity),
                         fma(splat(gas.energy_ratio), change.pressure, inner(q.velocity, momentum))));
}

INLINE Conserved euler_flux_change(Model gas, Primitive q, Primitive change, Vector n) {
    const real normal_velocity = inner(q.velocity, n);
    const Conserved swept = conserved(q.density, times(q.density, q.velocity), total_energy(gas, q) + q.pressure);
    Conserved result = conserved_times(normal_velocity, conserved_change(gas, q, change));
    result = conserved_plus_times(result, inner(change.velocity, n), swept);
    return conserved_plus_times(result, change.pressure, conserved(ZERO, n, normal_velocity));
}

// The inverse of conserved_change(), with `finite` 0 and `volume` one over q's density. With `finite` 1 and the density
// after the change, it is exact for a change of any size.
INLINE Primitive primitive_step(Model gas, Primitive q, Conserved change, real volume, real finite) {
    const Vector push = plus_times(change.momentum, -change.mass, q.velocity);
    const Vector velocity = times(volume, push);
    const real work = fma(HALF * change.mass, inner(q.velocity, q.velocity),
                          inner(plus_times(q.velocity, HALF * finite, velocity), push));
    return primitive(change.mass, velocity, (gas.gamma - 1.0) * (change.energy - work));
}

// The square of the largest relative change in density, pressure or Mach number that a change of the conserved
// variables brings about.
INLINE real relative_change_squared(Model gas, Primitive q, Conserved change) {
    const Vector push = plus_times(change.momentum, -change.mass, q.velocity);
    const real work = fma(HALF * change.mass, inner(q.velocity, q.velocity), inner(q.velocity, push));
    const real scale = ONE / (q.density * q.pressure);
    const real of_pressure = (gas.gamma - 1.0) * (change.energy - work) * q.density * scale;
    return larger(square(change.mass * q.pressure * scale), larger(inner(push, push) * scale, square(of_pressure)));
}

INLINE real conductivity_of(Model gas, real viscosity, real eddy_viscosity) {
    return fma(splat(gas.eddy_conductivity_ratio), eddy_viscosity, gas.conductivity_ratio * viscosity);
}

INLINE real viscosity_at(Model gas, real temperature) {
    if (OPTION(gas, viscosity) != SUTHERLAND) return splat(gas.viscosity_factor);
    return gas.viscosity_factor * temperature * sqrt(temperature) / (temperature + gas.sutherland_temperature);
}

// The average that makes the Euler equations' linearisation exact across a jump (Roe 1981).
typedef struct {
    real density;
    Vector velocity;
    real sound_speed_squared;
} RoeAverage;

// Arranged for one division, and for a sound speed that is a sum of positive terms (Einfeldt 1988).
INLINE RoeAverage roe_average(Model gas, Primitive left, Primitive right) {
    const real density = sqrt(left.density * right.density);
    const real scale = ONE / (fma(splat(2.0), density, left.density + right.density) * density);
    const real left_part = (left.density + density) * scale;
    const real right_part = (right.density + density) * scale;
    const real left_weight = left_part * density;
    const real right_weight = right_part * density;
    const Vector jump = minus(right.velocity, left.velocity);
    const RoeAverage average = {density, plus_times(left.velocity, right_weight, jump),
                                fma(0.5 * (gas.gamma - 1.0) * left_weight * right_weight, inner(jump, jump),
                                    gas.gamma * fma(left.pressure, right_part, right.pressure * left_part))};
    return average;
}
