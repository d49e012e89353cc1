#pragma once

#include "opencl/kernels/compressible/balance.cl"

// False for a NaN too.
INLINE mask is_physical(Primitive q) {
    const real product = q.density * q.pressure;
    return (q.density > ZERO) & (product > splat(TINY)) & (product < splat(HUGE_NUMBER));
}

// One Runge-Kutta stage. A cell that would go negative keeps its value and is marked, so that nothing spreads before
// the step is taken back. `beginnings` keeps the conserved variables at the start of the step.
GAS_KERNEL void advance(Range range, Model gas, Stage stage, BALANCE_ARRAYS, GLOBAL scalar* states,
                        GLOBAL const scalar* local_steps, GLOBAL scalar* beginnings) {
    FOR_EACH (cell, range) {
        const Records records = records_from(states, STATE_RECORD, cell);
        const State old = load_state(gas.datum, records);
        const Flux rate = rate_of_change(gas, cell, old, stage, BALANCES);
        const real step = stage.has_local_steps ? stage.step * load(local_steps + cell) : splat(stage.step);

        Conserved u = to_conserved(gas, old.departure);
        if (stage.is_first) store_conserved(beginnings, cell, u);
        u = conserved_plus_times(u, step, rate.flow);
        if (stage.blend != 1.0) {
            const Conserved beginning = load_conserved(beginnings, cell);
            u = conserved_plus_times(beginning, splat(stage.blend), conserved_minus(u, beginning));
        }

        const Primitive q = to_primitive(gas, u);
        const mask is_good = is_physical(whole(gas.datum, q));
        const real caution = stage.is_last ? (old.caution > ZERO ? old.caution - ONE : old.caution) : old.caution;
        store_state(records, choose_primitive(is_good, q, old.departure), is_good ? caution : splat(CAUTION_FAILED));
    }
}

// Takes a failed step back, and puts the cells that failed at first order.
GAS_KERNEL void roll_back(Range range, Model gas, GLOBAL scalar* states, GLOBAL const scalar* beginnings) {
    FOR_EACH (cell, range) {
        const Records records = records_from(states, STATE_RECORD, cell);
        const real caution = load_state(gas.datum, records).caution != ZERO ? splat(CAUTION_STEPS) : ZERO;
        store_state(records, to_primitive(gas, load_conserved(beginnings, cell)), caution);
    }
}
