#pragma once

#include "opencl/kernels/compressible/face.cl"

INLINE void fetch_side_soon(Model gas, size_t place, FACE_ARRAYS) {
    fetch_records_soon(records_at(states, STATE_RECORD, cells + place, 0), 0);
    fetch_records_soon(records_at(slopes, GRADIENT_RECORD, cells + place, 0), 0);
    if (!SINGLE) fetch_records_soon(records_at(slopes, GRADIENT_RECORD, cells + place, 0), 8);
    if (OPTION(gas, loose) > 0) fetch_records_soon(records_at(eddies, EDDY_RECORD, cells + place, 0), 0);
    if (OPTION(gas, order) == 3) fetch_records_soon(records_at(steps, STEP_RECORD, face_sides + place, 0), 2);
}

INLINE Flux flux_through(Model gas, Side left, Side right, Facing facing, GLOBAL const float* shape) {
    const Conserved spread = OPTION(gas, order) == 3 ? spread_flux(gas, left, right, facing.n, shape) : ZERO_CONSERVED;
    Flux flux = solve_face(gas, left, right, facing.n).flux;
    if (OPTION(gas, order) == 3) flux.flow = conserved_plus(flux.flow, spread);
    return over_area(flux, facing.area);
}

INLINE void compute_faces(Range range, Model gas, FACE_ARRAYS) {
    FOR_EACH (face, range) {
        fetch_side_soon(gas, packed(face + BLOCK, 2) + BLOCK, FACES);  // the left cells come nearly in order
        store_flux(records_from(fluxes, FLUX_RECORD, face),
                   flux_through(gas, LEFT_SIDE(face), RIGHT_SIDE(face), load_facing(areas, face),
                                shapes + packed(face, SHAPE_COUNT)));
    }
}

// On the host, where options are branches, each usual scheme gets a loop that spends no register on the others.
#define IF_SCHEME(its_order, is_central)                                                                              \
    if (OPTION(gas, flux) == flux_roe && OPTION(gas, order) == (its_order) && OPTION(gas, central) == (is_central)) { \
        gas.flux = flux_roe, gas.order = (its_order), gas.central = (is_central);                                     \
        compute_faces(range, gas, FACES);                                                                             \
        return;                                                                                                       \
    }

GAS_KERNEL void face_fluxes(Range range, Model gas, FACE_ARRAYS) {
    IF_SCHEME(2, 0)
    IF_SCHEME(2, 1)
    IF_SCHEME(3, 0)
    IF_SCHEME(3, 1)
    compute_faces(range, gas, FACES);
}

// Across a rotationally periodic boundary. Both cells get the one flux, so conservation holds to round-off.
GAS_KERNEL void turned_fluxes(Range range, Model gas, FACE_ARRAYS, Rotation right_to_left, int right_shift) {
    const Matrix turn = matrix_of(right_to_left);
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        const Side right = turned_side(turn, RIGHT_SIDE(face));
        Flux flux = flux_through(gas, LEFT_SIDE(face), right, facing, shapes + packed(face, SHAPE_COUNT));
        store_flux(records_from(fluxes, FLUX_RECORD, face), flux);
        flux.flow.momentum = apply_transposed(turn, flux.flow.momentum);
        store_flux(records_from(fluxes, FLUX_RECORD, face + right_shift), flux);
    }
}
