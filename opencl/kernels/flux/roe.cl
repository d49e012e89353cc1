// Roe's flux (1981). In shocks no wave is slower than sound, which cures the carbuncle (after Sanders, Morano & Druguet
// 1998). At low Mach numbers the jump in normal velocity is scaled down (Rieper 2011); a steady implicit run takes the
// waves of the preconditioned equations instead (Weiss & Smith 1995), whose pressure field an iterative solver can
// smooth.
#pragma once

#include "opencl/kernels/flux/riemann_problem.cl"

#define SONIC_WIDTH 0.2

// The dissipation as a linear map of the jump, which the Jacobian uses too.
typedef struct {
    RoeAverage mean;
    Vector n;
    real compliance;  // 1 / sound speed squared
    real convected;   // the speed of the entropy and shear waves
    real mass_of_pressure, mass_of_velocity, push_of_pressure, push_of_velocity;
    real speed;
} RoeMatrix;

// |speed|, rounded off within SONIC_WIDTH of the sound speed, so that no expansion shock stands (Harten 1983).
INLINE real entropy_fixed(real speed, real sound, real inverse_sound) {
    const real shortfall = larger(fma(splat(SONIC_WIDTH), sound, -fabs(speed)), ZERO);
    return fma(square(shortfall), (0.5 / SONIC_WIDTH) * inverse_sound, fabs(speed));
}

// The speed that sound is slowed to.
INLINE real slowed_sound(real sound, Vector velocity, real least_mach) {
    return smaller(sound, larger(sqrt(inner(velocity, velocity)), least_mach * sound));
}

// Where the two states are close, their plain mean differs from Roe's by far less than the truncation error, and saves
// a square root and a division that all else would wait for.
INLINE Primitive linearization_state(Model gas, RiemannProblem face) {
    const Primitive plain = whole(gas.datum, primitive_times(HALF, primitive_plus(face.left, face.right)));
    if (!any_lane(face.sharpness > ZERO)) return plain;
    const RoeAverage mean = roe_average(gas, WHOLE_LEFT, WHOLE_RIGHT);
    const Primitive roe =
        primitive(mean.density, mean.velocity, gas.inverse_gamma * mean.density * mean.sound_speed_squared);
    return primitive_plus_times(plain, face.sharpness, primitive_minus(roe, plain));
}

INLINE RoeMatrix roe_matrix(Model gas, RiemannProblem face) {
    const Primitive q = linearization_state(gas, face);
    const real stiffness = gas.gamma * q.pressure, volume = ONE / q.density;
    RoeMatrix m;
    m.mean.density = q.density, m.mean.velocity = q.velocity, m.mean.sound_speed_squared = stiffness * volume;
    m.n = face.n;
    m.compliance = q.density / stiffness;
    const real sound = sqrt(stiffness * q.density) * volume;
    const real velocity = inner(q.velocity, face.n);
    const real slowed = slowed_sound(sound, q.velocity, larger(face.least_mach, face.shock));
    const real slowest = face.shock * sound;
    m.convected = larger(fabs(velocity), slowest);

    const bool is_preconditioned = OPTION(gas, preconditioned);
    const real lag = is_preconditioned ? HALF * fma(-square(slowed), m.compliance, ONE) * velocity : ZERO;
    const real spread = is_preconditioned ? sqrt(fma(lag, lag, square(slowed))) : sound;
    const real inverse_spread = is_preconditioned ? ONE / spread : sound * m.compliance;
    const real backward = larger(entropy_fixed(velocity - lag - spread, spread, inverse_spread), HALF * slowest);
    const real forward = larger(entropy_fixed(velocity - lag + spread, spread, inverse_spread), HALF * slowest);
    const real mean_speed = HALF * (forward + backward);
    const real drift = HALF * (forward - backward) * inverse_spread;
    const real impact = is_preconditioned ? m.mean.density : m.mean.density * slowed * inverse_spread;

    m.mass_of_pressure = is_preconditioned ? fma(-lag, drift, mean_speed) / square(slowed) : mean_speed * m.compliance;
    m.mass_of_velocity = impact * drift;
    m.push_of_pressure = drift;
    m.push_of_velocity = impact * fma(lag, drift, mean_speed);
    m.speed = fabs(velocity - lag) + spread;
    return m;
}

INLINE Conserved roe_dissipation(Model gas, RoeMatrix m, Primitive jump) {
    const Vector velocity = m.mean.velocity;
    const real normal_jump = inner(jump.velocity, m.n);
    const real compression = fma(m.mass_of_pressure, jump.pressure, m.mass_of_velocity * normal_jump);
    const real push = fma(m.push_of_pressure, jump.pressure, m.push_of_velocity * normal_jump);
    const real mass = fma(m.convected, fma(-m.compliance, jump.pressure, jump.density), compression);
    const Vector shear = times(m.convected * m.mean.density, plus_times(jump.velocity, -normal_jump, m.n));
    const Vector momentum = plus_times(shear, push, m.n);
    const real energy = fma(compression, gas.energy_ratio * m.mean.sound_speed_squared,
                            fma(mass, HALF * inner(velocity, velocity), inner(velocity, momentum)));
    return conserved(mass, plus_times(momentum, mass, velocity), energy);
}

INLINE Flux roe_flux(Model gas, RiemannProblem face) {
    const RoeMatrix m = roe_matrix(gas, face);
    return make_flux(dissipated_mean(gas, face, roe_dissipation(gas, m, primitive_minus(face.right, face.left))),
                     m.speed);
}
