// Walls without slip. They may move, but only along themselves.
#pragma once

#include "opencl/kernels/boundary/boundary_face.cl"
#include "opencl/kernels/turbulence/wall_law.cl"

// Where the first cell lies beyond the viscous sublayer, the wall law gives the stress, and the heat flux follows by
// Reynolds's analogy, with the heat of friction below the cell's centre.
INLINE Diffusion with_modelled_layer(Model gas, BoundaryFace face, Diffusion resolved, real temperature,
                                     bool is_isothermal) {
    const Primitive q = face.cell.value;
    const real closeness = boundary_damping(face) * (1.0 / DAMPING);
    const Vector slip = tangential(minus(q.velocity, face.velocity), face.n);
    const real ratio = wall_stress_ratio(q.density * sqrt(inner(slip, slip)) / (resolved.viscosity * closeness));
    const real weight = wall_law_weight(ratio);
    const real eddy_viscosity = (ratio - ONE) * resolved.viscosity;
    const Vector friction = times(ratio * resolved.viscosity * closeness, slip);
    const real heat = closeness * fma(conductivity_of(gas, resolved.viscosity, eddy_viscosity),
                                      temperature_of(gas, q) - temperature, HALF * eddy_viscosity * inner(slip, slip));
    resolved.friction = plus_times(resolved.friction, weight, minus(friction, resolved.friction));
    if (is_isothermal) resolved.heat = fma(weight, heat - resolved.heat, resolved.heat);
    resolved.speed *= ratio;
    return resolved;
}

INLINE FaceResult wall_at(Model gas, BoundaryFace face, real temperature, real heat_flux, bool is_isothermal) {
    const Side cell = face.cell;
    const Vector velocity = tangential(face.velocity, face.n);
    const Vector slip = minus(velocity, plus(cell.value.velocity, along(cell.gradient, cell.offset).velocity));
    const real damping = boundary_damping(face);
    const Strain strain =
        steepened(strain_of(cell.gradient, face.n), primitive(ZERO, times(damping, slip), ZERO), face.n);
    const real viscosity = viscosity_at(gas, temperature);
    const Diffusion resolved = {traction(strain, -viscosity, face.n), heat_flux, viscosity,
                                2.0 * gas.diffusivity_ratio * viscosity * damping / cell.value.density};

    FaceResult result = closed_face(gas, face);
    result.departure = gas_at(gas, result.departure.pressure, temperature, velocity);
    result.diffusion = resolved;
    if (OPTION(gas, turbulence) != turbulence_none) {
        result.diffusion = with_modelled_layer(gas, face, resolved, temperature, is_isothermal);
    }
    result.flux = with_diffusion(result.flux, result.diffusion, velocity);
    return result;
}

INLINE FaceResult heat_flux_wall_boundary(Model gas, BoundaryFace face) {
    return wall_at(gas, face, temperature_of(gas, face.inside), face.thermal, false);
}

INLINE FaceResult isothermal_wall_boundary(Model gas, BoundaryFace face) {
    const Side cell = face.cell;
    const real volume = ONE / cell.value.density;
    const real extrapolated = temperature_of(gas, cell.value) +
                              temperature_change(gas, cell.value, along(cell.gradient, cell.offset), volume);
    const real slope = fma(boundary_damping(face), face.thermal - extrapolated,
                           temperature_change(gas, cell.value, along(cell.gradient, face.n), volume));
    return wall_at(gas, face, face.thermal, -gas.conductivity_ratio * viscosity_at(gas, face.thermal) * slope, true);
}
