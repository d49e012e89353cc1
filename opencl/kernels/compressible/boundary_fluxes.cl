#pragma once

#include "opencl/kernels/boundary/*.cl"

#define BOUNDARY_CASE(name) \
    if (kind == boundary_##name) return name##_boundary(gas, face);

INLINE FaceResult solve_boundary(Model gas, int kind, Side cell, Vector n, GLOBAL const scalar* given) {
    const Primitive departure = extrapolated_to_boundary(gas, cell);
    const BoundaryFace face = {cell,
                               whole(gas.datum, departure),
                               departure,
                               n,
                               load_vector(given + GIVEN_VELOCITY * BLOCK),
                               load(given + GIVEN_PRESSURE * BLOCK),
                               load(given + GIVEN_THERMAL * BLOCK),
                               given};
    BORA_BOUNDARIES(BOUNDARY_CASE)
    const FaceResult nothing = {make_flux(ZERO_CONSERVED, ZERO), no_diffusion(), departure};
    return nothing;
}

INLINE void store_loads(Model gas, GLOBAL scalar* to, FaceResult result, Facing facing) {
    const real area = facing.area;
    const Primitive value = whole(gas.datum, result.departure);
    store(to + LOAD_MASS_FLOW * BLOCK, area * mass_flow_of(gas, result.flux.flow.mass, facing.n));
    store(to + LOAD_HEAT_FLOW * BLOCK, area * result.diffusion.heat);
    store(to + LOAD_PRESSURE * BLOCK, result.departure.pressure);
    store(to + LOAD_DENSITY * BLOCK, value.density);
    store(to + LOAD_VISCOSITY * BLOCK, result.diffusion.viscosity);
    store_vector(to + LOAD_FRICTION * BLOCK, times(area, result.diffusion.friction));
    store_vector(to + LOAD_VELOCITY * BLOCK, value.velocity);
}

// Where no gas passes, only the part that pushes counts.
INLINE FaceResult with_spread(Model gas, FaceResult result, Conserved spread, Vector n) {
    const mask is_closed = mass_flow_of(gas, result.flux.flow.mass, n) == ZERO;
    const real push = inner(spread.momentum, n);
    result.flux.flow =
        conserved_plus(result.flux.flow, choose_conserved(is_closed, conserved(ZERO, times(push, n), ZERO), spread));
    result.departure.pressure += is_closed ? push : ZERO;
    return result;
}

// `givens` and `loads` start at the face `first_face`.
GAS_KERNEL void boundary_fluxes(Range range, Model gas, FACE_ARRAYS, int kind, int first_face,
                                GLOBAL const scalar* givens, GLOBAL scalar* loads) {
    FOR_EACH (face, range) {
        fetch_side_soon(gas, packed(face + BLOCK, 2), FACES);
        const Facing facing = load_facing(areas, face);
        const Side cell = LEFT_SIDE(face);
        FaceResult result = solve_boundary(gas, kind, cell, facing.n, givens + packed(face - first_face, GIVEN_COUNT));
        if (OPTION(gas, order) == 3)
            result = with_spread(gas, result,
                                 spread_flux(gas, cell, cell, facing.n, shapes + packed(face, SHAPE_COUNT)), facing.n);
        store_flux(records_from(fluxes, FLUX_RECORD, face), over_area(result.flux, facing.area));
        store_loads(gas, loads + packed(face - first_face, LOAD_COUNT), result, facing);
    }
}
