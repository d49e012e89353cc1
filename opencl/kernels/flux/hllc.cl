#pragma once

#include "opencl/kernels/flux/hlle.cl"

// HLL with the contact restored (Toro, Spruce & Speares 1994). In shocks it turns into HLLE, which has no carbuncle.
INLINE Flux hllc_flux(Model gas, RiemannProblem face) {
    const WaveFan fan = wave_fan(gas, face);
    const real datum_velocity = inner(datum_of(gas.datum).velocity, face.n);
    const real left_velocity = inner(face.left.velocity, face.n);
    const real right_velocity = inner(face.right.velocity, face.n);
    const real left_mass = WHOLE_LEFT.density * (fan.left - datum_velocity - left_velocity);
    const real right_mass = WHOLE_RIGHT.density * (fan.right - datum_velocity - right_velocity);
    const real added_velocity =
        (face.right.pressure - face.left.pressure + (left_mass * left_velocity - right_mass * right_velocity)) /
        (left_mass - right_mass);
    const real contact = datum_velocity + added_velocity;

    // The upwind side's flux, plus its outer wave's speed times the jump across that wave.
    const mask from_left = contact >= ZERO;
    const Primitive departure = choose_primitive(from_left, face.left, face.right), q = whole(gas.datum, departure);
    const real wave = from_left ? fan.left : fan.right;
    const real swept = from_left ? left_mass : right_mass;
    const real slip = added_velocity - (from_left ? left_velocity : right_velocity);
    const Conserved jump = conserved(q.density, plus_times(times(q.density, q.velocity), swept, face.n),
                                     total_energy(gas, q) + fma(swept, contact, q.pressure));
    const real strength = wave == ZERO ? ZERO : wave * slip / (wave - contact);
    const Conserved flow = conserved_plus_times(euler_flux(gas, departure, face.n), strength, jump);

    const Flux robust = two_wave_flux(gas, face, fan);
    return make_flux(conserved_plus_times(flow, face.shock, conserved_minus(robust.flow, flow)), robust.speed);
}
