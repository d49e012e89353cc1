#pragma once

#include "opencl/kernels/implicit/unknowns.cl"

// Starts a time step: the present state and the one before make the history, and the state moves on by `lead` times
// their difference, as a first guess. Then the present state becomes the one before.
NEWTON_KERNEL void begin_time_step(Range range, Model gas, scalar present_weight, scalar earlier_weight, scalar lead,
                                   GLOBAL scalar* states, GLOBAL scalar* earlier_states, GLOBAL scalar* histories) {
    FOR_EACH (cell, range) {
        const Records own = records_from(states, STATE_RECORD, cell);
        const Records earlier = records_from(earlier_states, STATE_RECORD, cell);
        const Unknowns now = load_departures(own), before = load_departures(earlier);
        const Conserved flow = conserved_plus_times(conserved_times(splat(present_weight), to_conserved(gas, now.flow)),
                                                    splat(earlier_weight), to_conserved(gas, before.flow));
        GLOBAL scalar* history = histories + packed(cell, HISTORY_COUNT);
        store(history, flow.mass);
        store_vector(history + BLOCK, flow.momentum);
        store(history + 4 * BLOCK, flow.energy);
        store(history + 5 * BLOCK, present_weight * now.eddies.a + earlier_weight * before.eddies.a);
        store(history + 6 * BLOCK, present_weight * now.eddies.b + earlier_weight * before.eddies.b);

        const Primitive trend = primitive_times(splat(lead), primitive_minus(now.flow, before.flow));
        const Primitive level = whole(gas.datum, now.flow);
        const mask is_gentle =
            (fabs(trend.density) < 0.1 * level.density) & (fabs(trend.pressure) < 0.1 * level.pressure);
        store_state(own, choose_primitive(is_gentle, primitive_plus(now.flow, trend), now.flow), ZERO);
        store_state(earlier, now.flow, ZERO);
        store_two(earlier, EDDY_SLOT, now.eddies);
    }
}
