#pragma once

#include "opencl/kernels/gas/departures.cl"
#include "opencl/kernels/gas/roughness.cl"
#include "opencl/kernels/turbulence/subgrid.cl"

// Copies of cells as stencils see them through mirrors and rotations. Image i is the record first_slot + i.
GAS_KERNEL void turn_images(Range range, int first_slot, GLOBAL const int* sources, GLOBAL const scalar* turns,
                            GLOBAL scalar* states) {
    FOR_EACH (image, range) {
        GLOBAL const scalar* rows = turns + packed(image, 9);
        const Matrix turn = {load_vector(rows), load_vector(rows + 3 * BLOCK), load_vector(rows + 6 * BLOCK)};
        const Records from = records_at(states, STATE_RECORD, sources + image, 0);
        const Records to = records_from(states, STATE_RECORD, first_slot + image);
        const Six source = load_six(from);
        store_state(to, turned(turn, source.five), source.sixth);
        store_two(to, EDDY_SLOT, load_two(from, EDDY_SLOT));
    }
}

#define GRADIENT_OUTPUTS \
    GLOBAL scalar *slopes, GLOBAL const float *signs, GLOBAL const float *widths, GLOBAL const scalar *wall_distances

// Stores the gradient with its roughness, and the eddy viscosity of LES.
INLINE void finish_gradient(Model gas, int cell, State own, Gradient g, Jumps largest, GLOBAL scalar* states,
                            GRADIENT_OUTPUTS) {
    const Primitive q = own.value;
    const Records record = records_from(slopes, GRADIENT_RECORD, cell);
    store_gradient_start(record, g);
    g.roughness = roughness_of(gas, own, largest);
    if (OPTION(gas, central) && any_lane(is_rough(g.roughness)))  // below that, it has no effect
        g.roughness = without_eddies(gas, g.roughness, q, g);
    if (OPTION(gas, central)) g.roughness = load_float(signs + cell) * (g.roughness + TINY);
    store_gradient_end(record, g);
    const int model = OPTION(gas, turbulence);
    if (!is_subgrid_model(model)) return;
    const bool is_damped = model == turbulence_smagorinsky;
    const real viscosity = subgrid_viscosity(model, velocity_gradient(g), load_float(widths + cell),
                                             is_damped ? load(wall_distances + cell) : ZERO,
                                             is_damped ? viscosity_at(gas, temperature_of(gas, q)) / q.density : ZERO);
    const Two eddy = {q.density * viscosity, ZERO};
    store_two(records_from(states, STATE_RECORD, cell), EDDY_SLOT, eddy);
}

GAS_KERNEL void gradients(Range range, Model gas, GLOBAL const int* starts, GLOBAL const int* members,
                          GLOBAL const float* weights, GLOBAL scalar* states, GRADIENT_OUTPUTS) {
    FOR_EACH (cell, range) {
        const State own = load_state(gas.datum, records_from(states, STATE_RECORD, cell));
        Gradient g = {ZERO_PRIMITIVE, ZERO_PRIMITIVE, ZERO_PRIMITIVE, ZERO};
        Jumps largest = {ZERO, ZERO, ZERO, ZERO};
        FOR_EACH_ENTRY (entry, starts, cell) {
            fetch_records_soon(records_at(states, STATE_RECORD, members + entry + LOOK_AHEAD, 0), 0);
            const Primitive member = load_six(records_at(states, STATE_RECORD, members + entry, 0)).five;
            const Primitive jump = primitive_minus(member, own.departure);
            const Vector weight = load_float_vector(weights + packed(entry, 3));
            g.x = primitive_plus_times(g.x, weight.x, jump);
            g.y = primitive_plus_times(g.y, weight.y, jump);
            g.z = primitive_plus_times(g.z, weight.z, jump);
            largest = widen(largest, jump);
        }
        finish_gradient(gas, cell, own, g, largest, states, slopes, signs, widths, wall_distances);
    }
}
