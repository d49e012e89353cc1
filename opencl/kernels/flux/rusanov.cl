#pragma once

#include "opencl/kernels/flux/riemann_problem.cl"

INLINE real fastest_wave(Model gas, Primitive q, Vector n) { return fabs(inner(q.velocity, n)) + sound_speed(gas, q); }

// The local Lax-Friedrichs flux (Rusanov 1961).
INLINE Flux rusanov_flux(Model gas, RiemannProblem face) {
    const real speed = larger(fastest_wave(gas, WHOLE_LEFT, face.n), fastest_wave(gas, WHOLE_RIGHT, face.n));
    const Conserved jump = conserved_minus(to_conserved(gas, face.right), to_conserved(gas, face.left));
    return make_flux(dissipated_mean(gas, face, conserved_times(speed, jump)), speed);
}
