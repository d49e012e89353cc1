#pragma once

#include "opencl/kernels/turbulence/model.cl"

// `walls` names, for each lane, its wall face's place in `givens`, or is negative.
INLINE EddyCell with_wall_law(EddyCell cell, Vector velocity, GLOBAL const int* walls, GLOBAL const scalar* givens) {
    const mask is_at_wall = load_int(walls) >= ZERO;
    if (!any_lane(is_at_wall)) return cell;
    Vector slip = velocity;
    for (int i = 0; i < LANES; ++i) {
        if (walls[i] < 0) continue;
        GLOBAL const scalar* given = givens + packed_lane(walls[i], GIVEN_COUNT) + GIVEN_VELOCITY * BLOCK;
        LANE(slip.x, i) -= given[0];
        LANE(slip.y, i) -= given[BLOCK];
        LANE(slip.z, i) -= given[2 * BLOCK];
    }
    const real speed = is_at_wall ? sqrt(inner(slip, slip)) : ZERO;
    const real ratio = wall_stress_ratio(cell.density * speed * cell.wall_distance / cell.viscosity);
    cell.wall_weight = is_at_wall ? wall_law_weight(ratio) : ZERO;
    cell.wall_stress = ratio * cell.viscosity * speed / cell.wall_distance;
    return cell;
}

// How fast each source changes with its own variable.
INLINE Two source_slopes(Model gas, EddyCell cell, Two values, Two sources) {
    const Two scales = eddy_scales(gas, values);
    const Two nudge = two(NUDGE * scales.a, NUDGE * scales.b);
    real slope[2] = {ZERO, ZERO};
    for (int i = 0; i < OPTION(gas, loose); ++i) {
        const Two nudged =
            eddy_sources(gas, cell, i == 0 ? two(values.a + nudge.a, values.b) : two(values.a, values.b + nudge.b));
        slope[i] = i == 0 ? (nudged.a - sources.a) / nudge.a : (nudged.b - sources.b) / nudge.b;
    }
    return two(slope[0], slope[1]);
}

#define EDDY_CELL_ARRAYS                                                                                        \
    GLOBAL scalar *states, GLOBAL scalar *slopes, GLOBAL const scalar *wall_distances, GLOBAL const int *walls, \
        GLOBAL const scalar *givens, GLOBAL scalar *eddies

// All but the gradients of the model's variables. `g` is the velocity's.
INLINE EddyCell load_eddy_cell(Model gas, int slot, Matrix g, GLOBAL scalar* states,
                               GLOBAL const scalar* wall_distances, GLOBAL const int* walls,
                               GLOBAL const scalar* givens) {
    const Primitive q = load_state(gas.datum, records_from(states, STATE_RECORD, slot)).value;
    const EddyCell cell = {q.density,
                           viscosity_at(gas, temperature_of(gas, q)),
                           load(wall_distances + slot),
                           sqrt(inner(curl_of(g), curl_of(g))),
                           strain_squared_of(g),
                           ZERO_VECTOR,
                           ZERO_VECTOR,
                           ZERO,
                           ZERO};
    return with_wall_law(cell, q.velocity, walls + slot, givens);
}

// Packed, in twos: the sources or, for the Jacobian, their slopes.
INLINE void store_sources(Model gas, EddyCell cell, Two values, int wanted, GLOBAL scalar* to) {
    Two result = eddy_sources(gas, cell, values);
    if (wanted == WANT_SLOPES) result = source_slopes(gas, cell, values, result);
    store(to, result.a);
    store(to + BLOCK, result.b);
}

// After the flow's gradients: the eddy records, and the sources of a model that is not hybrid.
GAS_KERNEL void eddy_cells(Range range, Model gas, GLOBAL const int* starts, GLOBAL const int* members,
                           GLOBAL const float* weights, EDDY_CELL_ARRAYS, int wanted, GLOBAL scalar* sources) {
    if (OPTION(gas, loose) == 0) return;
    FOR_EACH (slot, range) {
        const Two values = load_eddy_values(records_from(states, STATE_RECORD, slot));
        Vector first = ZERO_VECTOR, second = ZERO_VECTOR;
        FOR_EACH_ENTRY (entry, starts, slot) {
            const Two member = load_eddy_values(records_at(states, STATE_RECORD, members + entry, 0));
            const Vector weight = load_float_vector(weights + packed(entry, 3));
            first = plus_times(first, member.a - values.a, weight);
            second = plus_times(second, member.b - values.b, weight);
        }
        const Matrix g = velocity_gradient(load_gradient(records_from(slopes, GRADIENT_RECORD, slot)));
        EddyCell cell = load_eddy_cell(gas, slot, g, states, wall_distances, walls, givens);
        cell.first_gradient = first;
        cell.second_gradient = second;

        Closure closure = closure_of(gas, cell, values);
        if (OPTION(gas, turbulence) == turbulence_ddes) {
            const real inflow = sa_closure(cell, two(splat(gas.inflow_eddies[0]), ZERO)).eddy_viscosity;
            closure.blend = vortex_tilting(g, closure.eddy_viscosity, cell.viscosity, inflow);
        }
        const Four head = {{closure.eddy_viscosity, closure.blend}, {first.x, first.y}};
        const Four tail = {{first.z, second.x}, {second.y, second.z}};
        store_four(records_from(eddies, EDDY_RECORD, slot), 0, head);
        store_four(records_from(eddies, EDDY_RECORD, slot), 4, tail);
        if (!IS_HYBRID(gas)) store_sources(gas, cell, values, wanted, sources + packed(slot, 2));
    }
}
