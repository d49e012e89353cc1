#pragma once

#include "opencl/kernels/flux/riemann_problem.cl"

// Bounds on the speeds of the slowest and the fastest wave (Einfeldt 1988), widened to include zero.
typedef struct {
    real left, right;
} WaveFan;

INLINE WaveFan wave_fan(Model gas, RiemannProblem face) {
    const Primitive left = WHOLE_LEFT, right = WHOLE_RIGHT;
    const RoeAverage mean = roe_average(gas, left, right);
    const real velocity = inner(mean.velocity, face.n);
    const real sound = sqrt(mean.sound_speed_squared);
    const real slowest = smaller(velocity - sound, inner(left.velocity, face.n) - sound_speed(gas, left));
    const real fastest = larger(velocity + sound, inner(right.velocity, face.n) + sound_speed(gas, right));
    const WaveFan fan = {smaller(slowest, ZERO), larger(fastest, ZERO)};
    return fan;
}

INLINE Flux two_wave_flux(Model gas, RiemannProblem face, WaveFan fan) {
    const Conserved jump = conserved_minus(to_conserved(gas, face.right), to_conserved(gas, face.left));
    Conserved flow = conserved_times(fan.right, euler_flux(gas, face.left, face.n));
    flow = conserved_plus_times(flow, -fan.left, euler_flux(gas, face.right, face.n));
    flow = conserved_plus_times(flow, fan.left * fan.right, jump);
    return make_flux(conserved_times(ONE / (fan.right - fan.left), flow), larger(-fan.left, fan.right));
}

// The flux of Harten, Lax & van Leer (1983), with Einfeldt's wave speeds.
INLINE Flux hlle_flux(Model gas, RiemannProblem face) { return two_wave_flux(gas, face, wave_fan(gas, face)); }
