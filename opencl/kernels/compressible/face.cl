// The flux through a face between two cells: reconstruction, a Riemann solver, and diffusion.
#pragma once

#include "opencl/kernels/flux/*.cl"
#include "opencl/kernels/gas/limiter.cl"
#include "opencl/kernels/gas/viscous_flux.cl"

#define FLUX_CASE(name) \
    if (OPTION(gas, flux) == flux_##name) return name##_flux(gas, face);

INLINE Flux chosen_flux(Model gas, RiemannProblem face) {
    BORA_FLUXES(FLUX_CASE)
    return make_flux(ZERO_CONSERVED, ZERO);
}

// In the roughest places Rusanov's flux takes over: at first order it keeps density and pressure positive.
INLINE Flux cautious_flux(Model gas, RiemannProblem face, real roughness, Flux usual) {
    if (!any_lane(roughness > splat(CAUTION_ONSET))) return usual;
    const real weight = ramp(roughness, CAUTION_ONSET, CAUTION_FULL);
    const Flux safe = rusanov_flux(gas, face);
    return make_flux(conserved_plus_times(usual.flow, weight, conserved_minus(safe.flow, usual.flow)),
                     fma(weight, safe.speed - usual.speed, usual.speed));
}

// In a smooth lane this changes no bit of `face`, so a smooth pack can skip it.
INLINE RiemannProblem tamed(Model gas, RiemannProblem face, Side left, Side right, real roughness) {
    face.shock = shock_weight(roughness);
    if (OPTION(gas, order) == 1) return face;
    Primitive left_change = along(left.gradient, left.offset);
    Primitive right_change = along(right.gradient, right.offset);
    if (OPTION(gas, limiter)) {
        const real weight = limiter_weight(roughness);
        left_change = limited(gas, left, left_change, primitive_minus(right.value, left.value),
                              minus(left.offset, right.offset), weight);
        right_change = limited(gas, right, right_change, primitive_minus(left.value, right.value),
                               minus(right.offset, left.offset), weight);
    }
    face.left = safely_extrapolated(left.value, second_order_weight(roughness), left_change);
    face.right = safely_extrapolated(right.value, second_order_weight(roughness), right_change);
    return face;
}

INLINE real face_damping(Side left, Side right, Vector n) {
    return splat(DAMPING) / (fabs(inner(left.offset, n)) + fabs(inner(right.offset, n)));
}

typedef struct {
    Flux flux;  // through a unit area
    Diffusion diffusion;
    Primitive value;
} FaceResult;

INLINE FaceResult solve_face(Model gas, Side left, Side right, Vector n) {
    const Primitive left_change = along(left.gradient, left.offset), right_change = along(right.gradient, right.offset);
    const Primitive left_linear = primitive_plus(left.value, left_change);
    const Primitive right_linear = primitive_plus(right.value, right_change);
    RiemannProblem face = {left_linear, right_linear, n, ZERO, splat(gas.least_mach)};
    if (OPTION(gas, order) == 1) {
        face.left = left.value;
        face.right = right.value;
    }
    const real roughness = larger(left.gradient.roughness, right.gradient.roughness);
    if (any_lane((roughness > splat(LIMITER_ONSET)) | reaches_far(left.value, left_change) |
                 reaches_far(right.value, right_change)))
        face = tamed(gas, face, left, right, roughness);
    if (OPTION(gas, central)) face = centered(gas, face, left, right, roughness);

    FaceResult result;
    result.value = primitive_times(HALF, primitive_plus(face.left, face.right));
    result.diffusion = no_diffusion();
    if (OPTION(gas, viscosity) != INVISCID) {
        const Gradient both = {primitive_plus(left.gradient.x, right.gradient.x),
                               primitive_plus(left.gradient.y, right.gradient.y),
                               primitive_plus(left.gradient.z, right.gradient.z), ZERO};
        const real damping = face_damping(left, right, n);
        Strain strain = strain_of(both, times(HALF, n));
        strain.divergence *= 0.5;
        strain = steepened(strain, primitive_times(damping, primitive_minus(right_linear, left_linear)), n);
        const real right_share = fabs(inner(left.offset, n)) * damping * (1.0 / DAMPING);
        const real eddy_viscosity =
            OPTION(gas, turbulence) == turbulence_none
                ? ZERO
                : fma(right_share, right.eddy_viscosity - left.eddy_viscosity, left.eddy_viscosity);
        result.diffusion = diffusion_at(gas, result.value, eddy_viscosity, strain, n, damping);
    }
    result.flux = cautious_flux(gas, face, roughness, chosen_flux(gas, face));
    if (OPTION(gas, viscosity) != INVISCID) {
        result.flux = with_diffusion(result.flux, result.diffusion, result.value.velocity);
    }
    return result;
}

typedef struct {
    Vector n;
    real area;
} Facing;

INLINE Facing load_facing(GLOBAL const scalar* areas, int face) {
    const Vector area = load_vector(areas + packed(face, 3));
    const real size = sqrt(inner(area, area));
    const Facing facing = {times(ONE / size, area), size};
    return facing;
}

INLINE Flux over_area(Flux flux, real area) { return make_flux(conserved_times(area, flux.flow), area * flux.speed); }

// The arrays that every face kernel takes; LEFT_SIDE and RIGHT_SIDE read from them.
#define FACE_ARRAYS                                                                                          \
    GLOBAL const int *cells, GLOBAL const float *offsets, GLOBAL const scalar *areas, GLOBAL scalar *states, \
        GLOBAL scalar *slopes, GLOBAL scalar *eddies, GLOBAL scalar *fluxes
#define LEFT_SIDE(face) load_side(gas, cells + packed(face, 2), offsets + packed(face, 6), states, slopes, eddies)
#define RIGHT_SIDE(face) \
    load_side(gas, cells + packed(face, 2) + BLOCK, offsets + packed(face, 6) + 3 * BLOCK, states, slopes, eddies)
