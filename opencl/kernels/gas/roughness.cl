// The shock sensor. A cell's roughness is the largest relative jump to any cell of its stencil, in any direction, and a
// face takes the larger of its two cells'. As it grows it turns on the limiter, then a flux's shock dissipation, and at
// last takes the face to first order and to the most robust flux.
#pragma once

#include "opencl/kernels/gas/ideal_gas.cl"
#include "opencl/kernels/gas/velocity_gradient.cl"

#define LIMITER_ONSET 0.02
#define LIMITER_FULL 0.08
#define SHOCK_ONSET 0.1
#define SHOCK_FULL 0.8
#define FIRST_ORDER_ONSET 3.0
#define FIRST_ORDER_FULL 12.0
#define CAUTION_ONSET 100.0
#define CAUTION_FULL 1000.0

typedef struct {
    real density, velocity_squared, rise, fall;  // the last two in pressure
} Jumps;

INLINE Jumps widen(Jumps largest, Primitive jump) {
    const Jumps result = {larger(largest.density, fabs(jump.density)),
                          larger(largest.velocity_squared, inner(jump.velocity, jump.velocity)),
                          larger(largest.rise, jump.pressure), smaller(largest.fall, jump.pressure)};
    return result;
}

// Contacts and shear layers count only as far as the limiter, so that they never get a shock's dissipation.
INLINE real roughness_of(Model gas, State state, Jumps largest) {
    const Primitive q = state.value;
    const real scale = ONE / (q.density * q.pressure);
    const real contact = largest.density * q.pressure * scale;
    const real mach_squared = largest.velocity_squared * square(q.density) * scale * gas.inverse_gamma;
    const real shock =
        larger(largest.rise * q.density * scale, -largest.fall / larger(q.pressure + largest.fall, 1e-6 * q.pressure));
    const real mild = smaller(larger(contact, HALF * sqrt(mach_squared)), splat(LIMITER_FULL));
    return state.caution != ZERO ? splat(CAUTION_FULL) : larger(shock, mild);
}

// Eddies are not shocks: where the flow turns more than it is compressed, only a violent jump counts (Ducros et al.
// 1999). A jump in density stands in for compression at a contact.
INLINE real without_eddies(Model gas, real roughness, Primitive q, Gradient g) {
    const Matrix m = velocity_gradient(g);
    const Vector steepness = vector(g.x.density, g.y.density, g.z.density);
    const real mass = cube(q.density);
    const real compression =
        fma(square(trace_of(m)), mass, 0.01 * gas.gamma * q.pressure * inner(steepness, steepness));
    const real share = compression / (fma(inner(curl_of(m), curl_of(m)), mass, compression) + TINY);
    return roughness * larger(square(share), ramp(roughness, 0.5, FIRST_ORDER_ONSET));
}

INLINE mask is_rough(real roughness) { return roughness > splat(LIMITER_ONSET); }
INLINE real limiter_weight(real roughness) { return ramp(roughness, LIMITER_ONSET, LIMITER_FULL); }
INLINE real shock_weight(real roughness) { return ramp(roughness, SHOCK_ONSET, SHOCK_FULL); }
INLINE real second_order_weight(real roughness) { return ONE - ramp(roughness, FIRST_ORDER_ONSET, FIRST_ORDER_FULL); }
