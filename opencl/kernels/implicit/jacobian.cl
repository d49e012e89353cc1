// The first-order Jacobian, row by row: each row gathers from its faces, so nothing is written twice.
#pragma once

#include "opencl/kernels/implicit/linearize_faces.cl"

// How the diffusive flux out of a cell changes with the state `q` beyond the face.
INLINE Conserved diffusion_change(Model gas, LinearFace face, RoeMatrix roe, Primitive q, real volume,
                                  Primitive change) {
    if (OPTION(gas, viscosity) == INVISCID) return ZERO_CONSERVED;
    const Vector friction =
        times(-face.friction, plus_times(change.velocity, (1.0 / 3.0) * inner(change.velocity, roe.n), roe.n));
    return conserved(
        ZERO, friction,
        fma(-face.conduction, temperature_change(gas, q, change, volume), inner(friction, roe.mean.velocity)));
}

// How the flux's dissipation changes with the state `q` on one side. `fastest` is Rusanov's wave speed.
INLINE Conserved dissipation_change(Model gas, LinearFace face, RoeMatrix roe, real fastest, Primitive q,
                                    Primitive change) {
    const Conserved usual = roe_dissipation(gas, roe, change);
    if (!any_lane(face.shock > ONE)) return usual;
    const Conserved cautious = conserved_times(fastest, conserved_change(gas, q, change));
    return conserved_plus_times(usual, larger(face.shock - ONE, ZERO), conserved_minus(cautious, usual));
}

INLINE void store_column(Model gas, GLOBAL float* block, int column, Conserved change) {
    const int dense = OPTION(gas, dense);
    const Values values = equation_values(gas, change, two(ZERO, ZERO));
    UNROLL for (int row = 0; row < 5; ++row) {
        if (row < dense) store_float(block + (column * dense + row) * BLOCK, values.at[row]);
    }
}

INLINE void store_loose(Model gas, GLOBAL float* block, Two values) {
    GLOBAL float* loose = block + OPTION(gas, dense) * OPTION(gas, dense) * BLOCK;
    if (OPTION(gas, loose) > 0) store_float(loose, values.a);
    if (OPTION(gas, loose) > 1) store_float(loose + BLOCK, values.b);
}

// Stores the block of the cell beyond the face, and adds to the diagonal's columns. `turn` brings that cell's
// velocity into this one's frame. Rieper's correction is left out, since Gauss-Seidel diverges with it.
INLINE void couple(Model gas, Primitive own, Primitive beyond, Matrix turn, LinearFace face, GLOBAL float* block,
                   Conserved* diagonal) {
    const real area = sqrt(inner(face.area, face.area));
    const Vector n = times(area > ZERO ? ONE / area : ZERO, face.area);
    const Primitive other = turned(turn, beyond);
    const RiemannProblem problem = {primitive_minus(own, datum_of(gas.datum)),
                                    primitive_minus(other, datum_of(gas.datum)),
                                    n,
                                    smaller(face.shock, ONE),
                                    OPTION(gas, preconditioned) ? splat(gas.least_mach) : ONE,
                                    ONE};
    const RoeMatrix roe = roe_matrix(gas, problem);
    const real fastest =
        any_lane(face.shock > ONE) ? larger(fastest_wave(gas, own, n), fastest_wave(gas, other, n)) : ZERO;
    const real own_volume = ONE / own.density, other_volume = ONE / other.density;
    for (int column = 0; column < OPTION(gas, dense); ++column) {
        const Primitive here = unit_change(gas, column);
        const Conserved outflow = conserved_plus(euler_flux_change(gas, own, here, n),
                                                 dissipation_change(gas, face, roe, fastest, own, here));
        diagonal[column] = conserved_plus_times(conserved_plus_times(diagonal[column], HALF * area, outflow), -area,
                                                diffusion_change(gas, face, roe, own, own_volume, here));
        const Primitive there = turned(turn, here);
        const Conserved inflow = conserved_minus(euler_flux_change(gas, other, there, n),
                                                 dissipation_change(gas, face, roe, fastest, other, there));
        store_column(gas, block, column,
                     conserved_plus_times(conserved_times(HALF * area, inflow), area,
                                          diffusion_change(gas, face, roe, other, other_volume, there)));
    }
}

// `count` boundary faces start at `first_face`.
INLINE void add_boundaries(Model gas, GLOBAL const int* sides, int first_face, int count, GLOBAL scalar* derivatives,
                           Conserved* diagonal) {
    Records records;
    records.length = FLUX_RECORD;
    bool has_boundary = false;
    for (int i = 0; i < LANES; ++i) {
        const int face = sides[i] / 2 - first_face;
        const bool is_boundary = face >= 0 && face < count;
        records.lane[i] = derivatives + (size_t)(is_boundary ? face + 1 : 0) * OPTION(gas, dense) * FLUX_RECORD;
        has_boundary = has_boundary || is_boundary;
    }
    for (int column = 0; has_boundary && column < OPTION(gas, dense); ++column) {
        diagonal[column] = conserved_plus(diagonal[column], load_flux(records).flow);
        for (int i = 0; i < LANES; ++i) records.lane[i] += FLUX_RECORD;
    }
}

INLINE Matrix load_turn(Records records) {
    const Four a = load_four(records, 0), b = load_four(records, 4);
    const Matrix turn = {vector(a.low.a, a.low.b, a.high.a), vector(a.high.b, b.low.a, b.low.b),
                         vector(b.high.a, b.high.b, load_two(records, 8).a)};
    return turn;
}

// `slots` has the cell of each row and halo column, and `sides` the face of each entry, as in balance.cl. A row's
// `paces` go onto its diagonal (see paces.cl); padding rows have none, and stay zero.
NEWTON_KERNEL void assemble_jacobian(Range range, Model gas, GLOBAL const int* starts, GLOBAL const int* columns,
                                     GLOBAL float* entries, GLOBAL const int* slots, GLOBAL const int* sides,
                                     int has_turns, GLOBAL const int* entry_turns, GLOBAL scalar* turns,
                                     GLOBAL scalar* states, GLOBAL scalar* fluxes, GLOBAL scalar* transports,
                                     int first_face, int boundary_count, GLOBAL scalar* derivatives,
                                     GLOBAL scalar* paces) {
    const int size = block_length(OPTION(gas, dense), OPTION(gas, loose));
    FOR_EACH (row, range) {
        const Primitive own = load_state(gas.datum, records_at(states, STATE_RECORD, slots + row, 0)).value;
        const Four pace = load_four(records_from(paces, PACE_RECORD, row), 0);
        Conserved diagonal[5];
        for (int column = 0; column < OPTION(gas, dense); ++column) {
            const Primitive change = unit_change(gas, column);
            diagonal[column] = conserved_plus_times(conserved_times(pace.low.a, pseudo_change(gas, own, change)),
                                                    pace.low.b, conserved_change(gas, own, change));
        }
        Two loose = pace.high;

        const int first = first_entry(starts, row);
        for (int entry = first + BLOCK; entry < starts[row / BLOCK + 1]; entry += BLOCK) {
            Records beyond;
            beyond.length = STATE_RECORD;
            for (int i = 0; i < LANES; ++i) beyond.lane[i] = states + (size_t)slots[columns[entry + i]] * STATE_RECORD;
            LinearFace face = load_linear_face(records_at(fluxes, FLUX_RECORD, sides + entry, 1));
            face.area = times(fma(splat(-2.0), load_parity(sides + entry), ONE), face.area);
            const Matrix turn =
                has_turns ? load_turn(records_at(turns, TURN_RECORD, entry_turns + entry, 0)) : reflection(ZERO_VECTOR);
            GLOBAL float* block = entries + packed(entry, size);
            couple(gas, own, load_state(gas.datum, beyond).value, turn, face, block, diagonal);
            add_boundaries(gas, sides + entry, first_face, boundary_count, derivatives, diagonal);
            if (OPTION(gas, loose) == 0) continue;

            const Two pull = load_transport(gas, transports, sides + entry);
            const mask has_cell = inner(face.area, face.area) > ZERO;
            store_loose(gas, block, two(has_cell ? -pull.a : ZERO, has_cell ? -pull.b : ZERO));
            loose = two(loose.a + pull.a, loose.b + pull.b);
        }
        GLOBAL float* block = entries + packed(first, size);
        for (int column = 0; column < OPTION(gas, dense); ++column) store_column(gas, block, column, diagonal[column]);
        store_loose(gas, block, loose);
    }
}
