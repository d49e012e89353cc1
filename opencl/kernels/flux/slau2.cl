#pragma once

#include "opencl/kernels/flux/riemann_problem.cl"

// The share of the pressure that a side with this normal Mach number, towards the face, sends to it.
INLINE real pressure_share(real mach) {
    const real within = smaller(larger(mach, -ONE), ONE);
    return 0.25 * square(within + ONE) * (2.0 - within);
}

// The simple low-dissipation AUSM of Kitamura & Shima (2013), which needs no setting for low Mach numbers.
INLINE Flux slau2_flux(Model gas, RiemannProblem face) {
    const Primitive left = WHOLE_LEFT, right = WHOLE_RIGHT, jump = primitive_minus(face.right, face.left);
    const real sound = HALF * (sound_speed(gas, left) + sound_speed(gas, right)), slowness = ONE / sound;
    const real left_velocity = inner(left.velocity, face.n), right_velocity = inner(right.velocity, face.n);
    const real left_mach = left_velocity * slowness, right_mach = right_velocity * slowness;
    const real speed = sqrt(HALF * (inner(left.velocity, left.velocity) + inner(right.velocity, right.velocity)));

    const real parting = -larger(smaller(left_mach, ZERO), -ONE) * smaller(larger(right_mach, ZERO), ONE);
    const real mean_velocity =
        fma(left.density, fabs(left_velocity), right.density * fabs(right_velocity)) / (left.density + right.density);
    const real left_part = left.density * (left_velocity + between(mean_velocity, fabs(left_velocity), parting));
    const real right_part = right.density * (right_velocity - between(mean_velocity, fabs(right_velocity), parting));
    const real mass =
        HALF * (left_part + right_part - square(larger(ONE - speed * slowness, ZERO)) * slowness * jump.pressure);

    // As for Roe's flux, sound in a gas at rest needs some dissipation of the normal velocity.
    const real left_share = pressure_share(left_mach), right_share = pressure_share(-right_mach);
    const real impact = larger(speed, face.least_mach * sound) * HALF * (left.density + right.density) * sound;
    const real pressure = fma(left_share + right_share - ONE, impact,
                              fma(HALF * (right_share - left_share + ONE), jump.pressure, face.left.pressure));

    // The upwind side's own flux, corrected to that flow of mass and that pressure.
    const Primitive departure = choose_primitive(mass > ZERO, face.left, face.right), q = whole(gas.datum, departure);
    const Conserved carried = conserved(ONE, q.velocity, (total_energy(gas, q) + q.pressure) / q.density);
    Conserved flow = conserved_plus_times(euler_flux(gas, departure, face.n),
                                          fma(-q.density, inner(q.velocity, face.n), mass), carried);
    flow.momentum = plus_times(flow.momentum, pressure - departure.pressure, face.n);
    return make_flux(flow, larger(fabs(left_velocity), fabs(right_velocity)) + sound);
}
