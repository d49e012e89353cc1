// The flux through a face between two cells: reconstruction, a Riemann solver, and diffusion.
#pragma once

#include "opencl/kernels/compressible/face_spread.cl"
#include "opencl/kernels/compressible/projections.cl"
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
    face.sharpness = limiter_weight(roughness);
    if (OPTION(gas, order) == 1) return face;
    if (OPTION(gas, limiter)) {
        const Vector span = minus(left.offset, right.offset);
        left.step = limited(gas, left, primitive_minus(right.departure, left.departure), span, face.sharpness);
        right.step =
            limited(gas, right, primitive_minus(left.departure, right.departure), times(-ONE, span), face.sharpness);
    }
    const real share = second_order_weight(roughness);
    face.left = choose_primitive(is_rough(roughness), safely_extrapolated(left, share, left.step), face.left);
    face.right = choose_primitive(is_rough(roughness), safely_extrapolated(right, share, right.step), face.right);
    return face;
}

INLINE real face_damping(Side left, Side right, Vector n) {
    return splat(DAMPING) / (fabs(inner(left.offset, n)) + fabs(inner(right.offset, n)));
}

typedef struct {
    Flux flux;  // through a unit area
    Diffusion diffusion;
    Primitive departure;  // of the gas on the face
} FaceResult;

// `is_smooth` promises that no lane is rough.
INLINE FaceResult solve_face(Model gas, Side left, Side right, const Projections* slopes, Vector n, bool is_smooth) {
    const Primitive left_linear = primitive_plus(left.departure, PROJECTED(slopes, left_step));
    const Primitive right_linear = primitive_plus(right.departure, PROJECTED(slopes, right_step));
    if (OPTION(gas, order) != 3) left.step = PROJECTED(slopes, left_step), right.step = PROJECTED(slopes, right_step);
    RiemannProblem face = {primitive_plus(left.departure, left.step),
                           primitive_plus(right.departure, right.step),
                           n,
                           ZERO,
                           splat(gas.least_mach),
                           ZERO};
    if (OPTION(gas, order) == 1) {
        face.left = left.departure;
        face.right = right.departure;
    }
    const real roughness = larger(left.gradient.roughness, right.gradient.roughness);
    if (!is_smooth) face = tamed(gas, face, left, right, roughness);
    if (OPTION(gas, central)) face = centered(gas, face, left, right, PROJECTED(slopes, bend), roughness);

    FaceResult result;
    result.departure = primitive_times(HALF, primitive_plus(face.left, face.right));
    const Primitive value = whole(gas.datum, result.departure);
    result.diffusion = no_diffusion();
    if (OPTION(gas, viscosity) != INVISCID) {
        const Gradient both = {PROJECTED(slopes, sum.x), PROJECTED(slopes, sum.y), PROJECTED(slopes, sum.z), ZERO};
        const real damping = face_damping(left, right, n);
        Strain strain = strain_of(both, times(HALF, n));
        strain.divergence *= 0.5;
        strain = steepened(strain, primitive_times(damping, primitive_minus(right_linear, left_linear)), n);
        const real right_share = fabs(inner(left.offset, n)) * damping * (1.0 / DAMPING);
        const real eddy_viscosity =
            OPTION(gas, turbulence) == turbulence_none
                ? ZERO
                : fma(right_share, right.eddy_viscosity - left.eddy_viscosity, left.eddy_viscosity);
        result.diffusion = diffusion_at(gas, value, eddy_viscosity, strain, n, damping);
    }
    result.flux = chosen_flux(gas, face);
    if (!is_smooth) result.flux = cautious_flux(gas, face, roughness, result.flux);
    if (OPTION(gas, viscosity) != INVISCID) {
        result.flux = with_diffusion(result.flux, result.diffusion, value.velocity);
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
        GLOBAL scalar *slopes, GLOBAL scalar *eddies, GLOBAL const int *face_sides, GLOBAL scalar *steps,    \
        GLOBAL const float *shapes, GLOBAL scalar *fluxes
#define FACES cells, offsets, areas, states, slopes, eddies, face_sides, steps, shapes, fluxes
#define SIDE(face, which)                                                                                          \
    load_side(gas, cells + packed(face, 2) + (which)*BLOCK, offsets + packed(face, 6) + (which)*3 * BLOCK, states, \
              slopes, eddies, face_sides + packed(face, 2) + (which)*BLOCK, steps)
#define LEFT_SIDE(face) SIDE(face, 0)
#define RIGHT_SIDE(face) SIDE(face, 1)

INLINE void fetch_side_soon(Model gas, size_t place, FACE_ARRAYS) {
    fetch_records_soon(records_at(states, STATE_RECORD, cells + place, 0), 0);
    fetch_records_soon(records_at(slopes, GRADIENT_RECORD, cells + place, 0), 0);
    if (!SINGLE) fetch_records_soon(records_at(slopes, GRADIENT_RECORD, cells + place, 0), 8);
    if (OPTION(gas, loose) > 0) fetch_records_soon(records_at(eddies, EDDY_RECORD, cells + place, 0), 0);
    if (OPTION(gas, order) == 3) fetch_records_soon(records_at(steps, STEP_RECORD, face_sides + place, 0), 2);
}
