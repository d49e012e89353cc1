// Viscous stress and heat conduction. A face's gradient is the mean of its cells', plus a term that damps the jump
// between their extrapolated values (Nishikawa 2010).
#pragma once

#include "opencl/kernels/gas/gradient.cl"
#include "opencl/kernels/gas/ideal_gas.cl"

#define DAMPING (4.0 / 3.0)

// All that the viscous terms need of a gradient, at a face of unit normal n.
typedef struct {
    Primitive normal;           // the derivative along n
    Vector of_normal_velocity;  // the gradient of velocity . n
    real divergence;
} Strain;

INLINE Strain strain_of(Gradient g, Vector n) {
    const Strain strain = {along(g, n), vector(inner(g.x.velocity, n), inner(g.y.velocity, n), inner(g.z.velocity, n)),
                           g.x.velocity.x + g.y.velocity.y + g.z.velocity.z};
    return strain;
}

// Adds `extra` to the derivative along n.
INLINE Strain steepened(Strain strain, Primitive extra, Vector n) {
    const real stretch = inner(extra.velocity, n);
    const Strain result = {primitive_plus(strain.normal, extra), plus_times(strain.of_normal_velocity, stretch, n),
                           strain.divergence + stretch};
    return result;
}

// The force on a unit area from the fluid that n points into.
INLINE Vector traction(Strain strain, real viscosity, Vector n) {
    return times(viscosity, plus_times(plus(strain.normal.velocity, strain.of_normal_velocity),
                                       (-2.0 / 3.0) * strain.divergence, n));
}

INLINE real temperature_change(Model gas, Primitive q, Primitive change, real volume) {
    return fma(-q.pressure * volume, change.density, change.pressure) * volume * gas.inverse_gas_constant;
}

typedef struct {
    Vector friction;  // the flux of momentum
    real heat;
    real viscosity;
    real speed;
} Diffusion;

// `damping` is DAMPING over the distance that the jump in `strain` spans.
INLINE Diffusion diffusion_at(Model gas, Primitive q, real eddy_viscosity, Strain strain, Vector n, real damping) {
    const real volume = ONE / q.density;
    const real viscosity = viscosity_at(gas, q.pressure * volume * gas.inverse_gas_constant);
    const real total = viscosity + eddy_viscosity;
    const Diffusion diffusion = {
        traction(strain, -total, n),
        -conductivity_of(gas, viscosity, eddy_viscosity) * temperature_change(gas, q, strain.normal, volume), viscosity,
        2.0 * gas.diffusivity_ratio * total * volume * damping};
    return diffusion;
}

INLINE Diffusion no_diffusion(void) {
    const Diffusion none = {ZERO_VECTOR, ZERO, ZERO, ZERO};
    return none;
}

INLINE Flux with_diffusion(Flux flux, Diffusion diffusion, Vector velocity) {
    const Conserved flow = flux.flow;
    return make_flux(conserved(flow.mass, plus(flow.momentum, diffusion.friction),
                               flow.energy + (inner(diffusion.friction, velocity) + diffusion.heat)),
                     flux.speed + diffusion.speed);
}
