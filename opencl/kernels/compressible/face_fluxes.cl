#pragma once

#include "opencl/kernels/compressible/face.cl"

INLINE Flux flux_through(Model gas, Side left, Side right, const Projections* slopes, Facing facing,
                         GLOBAL const float* shape, bool is_smooth) {
    const Conserved spread = OPTION(gas, order) == 3 ? spread_flux(gas, left, right, facing.n, shape) : ZERO_CONSERVED;
    Flux flux = solve_face(gas, left, right, slopes, facing.n, is_smooth).flux;
    if (OPTION(gas, order) == 3) flux.flow = conserved_plus(flux.flow, spread);
    return over_area(flux, facing.area);
}

INLINE void compute_pack(Model gas, int face, const Projections* projections, Facing facing, bool is_smooth,
                         FACE_ARRAYS) {
    store_flux(records_from(fluxes, FLUX_RECORD, face),
               flux_through(gas, LEFT_SIDE(face), RIGHT_SIDE(face), projections, facing,
                            shapes + packed(face, SHAPE_COUNT), is_smooth));
}

enum { PACKS_AT_ONCE = LANES == 1 ? 1 : 4, FACES_AT_ONCE = PACKS_AT_ONCE * LANES };

#define FOR_EACH_PACK(pack, face) NO_UNROLL for (int pack = 0, face = first; pack < packs; ++pack, face += LANES)

// Three short loops over a few packs: as one, they would overflow the registers and the processor's view ahead.
INLINE void compute_faces(Range range, Model gas, FACE_ARRAYS) {
    FOR_EVERY (FACES_AT_ONCE, first, range) {
        const int rest = OWN_END(range) - first;  // whole blocks
        const int packs = LANES > 4 && rest < FACES_AT_ONCE ? rest / LANES : PACKS_AT_ONCE;
        Projections projections[PACKS_AT_ONCE];
        Facing facings[PACKS_AT_ONCE];
        bool has_rough_lane[PACKS_AT_ONCE];
        FOR_EACH_PACK (pack, face) {
            facings[pack] = load_facing(areas, face);
            has_rough_lane[pack] =
                load_projections(gas, cells + packed(face, 2), offsets + packed(face, 6), slopes, projections + pack);
        }
        FOR_EACH_PACK (pack, face) {
            if (OPTION(gas, order) == 3) fetch_side_soon(gas, packed(face + BLOCK, 2) + BLOCK, FACES);
            if (!has_rough_lane[pack]) compute_pack(gas, face, projections + pack, facings[pack], true, FACES);
        }
        FOR_EACH_PACK (pack, face) {
            if (has_rough_lane[pack]) compute_pack(gas, face, projections + pack, facings[pack], false, FACES);
        }
    }
}

// On the host, where options are branches, each usual scheme gets a copy that spends no register on the others.
GAS_KERNEL void face_fluxes(Range range, Model gas, FACE_ARRAYS) {
    const bool is_roe = OPTION(gas, flux) == flux_roe, is_usual = is_roe && OPTION(gas, order) == 2;
    if (is_usual && OPTION(gas, central)) {
        gas.flux = flux_roe, gas.order = 2, gas.central = 1;
        compute_faces(range, gas, FACES);
    } else if (is_usual && OPTION(gas, turbulence) == turbulence_none && !OPTION(gas, preconditioned)) {
        gas.flux = flux_roe, gas.order = 2, gas.central = 0;
        gas.turbulence = turbulence_none, gas.loose = 0, gas.preconditioned = 0;
        compute_faces(range, gas, FACES);
    } else if (is_usual) {
        gas.flux = flux_roe, gas.order = 2, gas.central = 0;
        compute_faces(range, gas, FACES);
    } else if (is_roe && OPTION(gas, order) == 3) {
        gas.flux = flux_roe, gas.order = 3;
        compute_faces(range, gas, FACES);
    } else {
        compute_faces(range, gas, FACES);
    }
}

// Across a rotationally periodic boundary. Both cells get the one flux, so conservation holds to round-off.
GAS_KERNEL void turned_fluxes(Range range, Model gas, FACE_ARRAYS, Rotation right_to_left, int right_shift) {
    const Matrix turn = matrix_of(right_to_left);
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        const Side left = LEFT_SIDE(face), right = turned_side(turn, RIGHT_SIDE(face));
        const Projections projections = projections_of(gas, left, right);
        Flux flux = flux_through(gas, left, right, &projections, facing, shapes + packed(face, SHAPE_COUNT), false);
        store_flux(records_from(fluxes, FLUX_RECORD, face), flux);
        flux.flow.momentum = apply_transposed(turn, flux.flow.momentum);
        store_flux(records_from(fluxes, FLUX_RECORD, face + right_shift), flux);
    }
}
