#pragma once

#include "opencl/kernels/compressible/face.cl"

INLINE void fetch_side_soon(Model gas, GLOBAL const int* cells, GLOBAL scalar* states, GLOBAL scalar* slopes,
                            GLOBAL scalar* eddies) {
    if (OPTION(gas, turbulence) != turbulence_none) fetch_records_soon(records_at(eddies, EDDY_RECORD, cells, 0), 0);
    fetch_records_soon(records_at(states, STATE_RECORD, cells, 0), 0);
    fetch_records_soon(records_at(slopes, GRADIENT_RECORD, cells, 0), 0);
    fetch_records_soon(records_at(slopes, GRADIENT_RECORD, cells, 0), 8);
}

KERNEL void face_fluxes(Range range, Model gas, FACE_ARRAYS) {
    FOR_EACH (face, range) {
        fetch_side_soon(gas, cells + packed(face + 2 * BLOCK, 2), states, slopes, eddies);
        fetch_side_soon(gas, cells + packed(face + 2 * BLOCK, 2) + BLOCK, states, slopes, eddies);
        const Facing facing = load_facing(areas, face);
        const Flux flux = solve_face(gas, LEFT_SIDE(face), RIGHT_SIDE(face), facing.n).flux;
        store_flux(records_from(fluxes, FLUX_RECORD, face), over_area(flux, facing.area));
    }
}

// Across a rotationally periodic boundary. Both cells get the one flux, so conservation holds to round-off.
KERNEL void turned_fluxes(Range range, Model gas, FACE_ARRAYS, Rotation right_to_left, int right_shift) {
    const Matrix turn = matrix_of(right_to_left);
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        const Side right = turned_side(turn, RIGHT_SIDE(face));
        Flux flux = over_area(solve_face(gas, LEFT_SIDE(face), right, facing.n).flux, facing.area);
        store_flux(records_from(fluxes, FLUX_RECORD, face), flux);
        flux.flow.momentum = apply_transposed(turn, flux.flow.momentum);
        store_flux(records_from(fluxes, FLUX_RECORD, face + right_shift), flux);
    }
}
