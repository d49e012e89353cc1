// Menter's shear-stress transport model (1994), in the form that NASA's Turbulence Modeling Resource calls SSTm:
// production is the eddy viscosity times the strain squared, and the stress has no part 2/3 rho k.
#pragma once

#include "opencl/kernels/turbulence/eddy_cell.cl"

#define SST_BETA_STAR 0.09
#define SST_ROOT_BETA_STAR 0.3
#define SST_A1 0.31
#define SST_BETA_1 0.075
#define SST_BETA_2 0.0828
#define SST_SIGMA_OMEGA_1 0.5
#define SST_SIGMA_OMEGA_2 0.856
#define SST_FAINT_RATIO 0.3      // of eddy viscosity to viscosity
#define SST_MOST_CROSS_SINK 0.3  // over density * omega^2
#define SST_GAMMA(beta, sigma) (beta / SST_BETA_STAR - sigma * KARMAN * KARMAN / SST_ROOT_BETA_STAR)

INLINE real sst_blended(real f1, scalar inner_value, scalar outer_value) {
    return fma(f1, splat(inner_value - outer_value), splat(outer_value));
}

INLINE real sst_cross_diffusion(EddyCell cell, real omega) {
    return 2.0 * SST_SIGMA_OMEGA_2 * cell.density * inner(cell.first_gradient, cell.second_gradient) / omega;
}

INLINE Closure sst_closure(EddyCell cell, Two values) {
    const real k = larger(values.a, ZERO), omega = values.b;
    const real distance_squared = square(cell.wall_distance);
    const real turbulent = sqrt(k) / (SST_BETA_STAR * omega * cell.wall_distance);
    const real viscous = 500.0 * cell.viscosity / (cell.density * distance_squared * omega);
    const real cross = larger(sst_cross_diffusion(cell, omega), 1e-20 * cell.density * square(omega));
    // In laminar flow, F1 would otherwise switch on the shape of a k that is too faint to matter.
    const real energy = fma(cell.density, k, SST_FAINT_RATIO * cell.viscosity * omega);
    const real argument =
        smaller(larger(turbulent, viscous), 4.0 * SST_SIGMA_OMEGA_2 * energy / (cross * distance_squared));
    const real f2 = hyperbolic_tangent(square(larger(2.0 * turbulent, viscous)));
    const Closure closure = {cell.density * SST_A1 * k / larger(SST_A1 * omega, cell.vorticity * f2),
                             hyperbolic_tangent(square(square(argument)))};
    return closure;
}

INLINE Two sst_sources(EddyCell cell, Two values) {
    const real omega = values.b;
    const Closure closure = sst_closure(cell, values);
    const real f1 = closure.blend;
    const real dissipation = SST_BETA_STAR * cell.density * omega * values.a;
    const real strain = shear_rate(cell, sqrt(cell.strain_squared), closure.eddy_viscosity);
    const real production = smaller(closure.eddy_viscosity * square(strain), 20.0 * larger(dissipation, ZERO));

    // Under the wall law, omega is drawn to its value in the logarithmic layer.
    const real beta = sst_blended(f1, SST_BETA_1, SST_BETA_2);
    const real gamma =
        sst_blended(f1, SST_GAMMA(SST_BETA_1, SST_SIGMA_OMEGA_1), SST_GAMMA(SST_BETA_2, SST_SIGMA_OMEGA_2));
    const real resolved = gamma * cell.density * cell.strain_squared;
    const real logarithmic = beta * cell.wall_stress / square(SST_ROOT_BETA_STAR * KARMAN * cell.wall_distance);
    const real omega_production = fma(cell.wall_weight, logarithmic - resolved, resolved);

    // A sink that grows as omega falls could empty a cell.
    const real inertia = cell.density * square(omega);
    const real cross = larger(sst_cross_diffusion(cell, omega), -SST_MOST_CROSS_SINK * inertia);
    return two(production - dissipation, omega_production - beta * inertia + (ONE - f1) * cross);
}

INLINE Two sst_diffusivities(EddySide mean) {
    const Closure closure = mean.closure;
    return two(
        fma(sst_blended(closure.blend, 0.85, 1.0), closure.eddy_viscosity, mean.viscosity),
        fma(sst_blended(closure.blend, SST_SIGMA_OMEGA_1, SST_SIGMA_OMEGA_2), closure.eddy_viscosity, mean.viscosity));
}

INLINE Two sst_wall_values(real kinematic_viscosity, real distance) {
    return two(ZERO, 60.0 / SST_BETA_1 * kinematic_viscosity / square(distance));
}
