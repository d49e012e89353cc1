// What the Jacobian needs of each face. It takes the place of the face's flux, which is computed again afterwards.
#pragma once

#include "opencl/kernels/compressible/boundary_fluxes.cl"
#include "opencl/kernels/implicit/unknowns.cl"

typedef struct {
    Vector area;
    real friction, conduction;  // the viscosity and the conductivity, times the damping
    real shock;                 // 0 to 1 as in RiemannProblem, and on to 2 as Rusanov's flux takes over
} LinearFace;

INLINE LinearFace load_linear_face(Records records) {
    const Flux six = load_flux(records);
    const LinearFace face = {six.flow.momentum, six.flow.mass, six.flow.energy, six.speed};
    return face;
}

NEWTON_KERNEL void linearize_faces(Range range, Model gas, FACE_ARRAYS) {
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        const Side left = LEFT_SIDE(face), right = RIGHT_SIDE(face);
        const real damping = face_damping(left, right, facing.n);
        const real viscosity = viscosity_at(gas, temperature_of(gas, primitive_plus(left.value, right.value)));
        const real eddy_viscosity = HALF * (left.eddy_viscosity + right.eddy_viscosity);
        const real roughness = larger(left.gradient.roughness, right.gradient.roughness);
        const bool is_diffusive = OPTION(gas, flux) == flux_hlle || OPTION(gas, flux) == flux_rusanov;
        const real shock = is_diffusive ? ONE : shock_weight(roughness);
        store_six(records_from(fluxes, FLUX_RECORD, face), damping * (viscosity + eddy_viscosity),
                  times(facing.area, facing.n), damping * conductivity_of(gas, viscosity, eddy_viscosity),
                  shock + ramp(roughness, CAUTION_ONSET, CAUTION_FULL));
    }
}

// The derivatives of a boundary's first-order flux, by differences: a flux record for each unknown, after one set of
// zeros. So no boundary condition needs a Jacobian of its own.
NEWTON_KERNEL void linearize_boundaries(Range range, Model gas, FACE_ARRAYS, int kind, int first_face,
                                        GLOBAL const scalar* givens, GLOBAL scalar* derivatives) {
    const int dense = OPTION(gas, dense);
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        Side cell = LEFT_SIDE(face);
        cell.gradient.x = cell.gradient.y = cell.gradient.z = cell.step = ZERO_PRIMITIVE;
        const Primitive departure = cell.departure;
        const Unknowns state = {cell.value, two(ONE, ONE)};
        const Primitive scales = scales_of(gas, state).flow;
        Conserved unchanged = ZERO_CONSERVED;
        for (int place = -1; place < dense; ++place) {
            const real nudge = NUDGE * (place == 0           ? scales.density
                                        : place == dense - 1 ? scales.pressure
                                                             : scales.velocity.x);
            cell.departure = primitive_plus_times(departure, nudge, unit_change(gas, place));
            cell.value = whole(gas.datum, cell.departure);
            const Conserved flow =
                solve_boundary(gas, kind, cell, facing.n, givens + packed(face - first_face, GIVEN_COUNT)).flux.flow;
            if (place < 0) {
                unchanged = flow;
            } else {
                Records column =
                    records_from(derivatives + place * FLUX_RECORD, dense * FLUX_RECORD, face - first_face + 1);
                column.length = FLUX_RECORD;  // which is all that it is aligned to
                store_flux(column,
                           make_flux(conserved_times(facing.area / nudge, conserved_minus(flow, unchanged)), ZERO));
            }
        }
        store_flux(records_from(fluxes, FLUX_RECORD, face), make_flux(ZERO_CONSERVED, ZERO));
    }
}
