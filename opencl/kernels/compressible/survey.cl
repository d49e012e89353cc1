#pragma once

#include "opencl/kernels/compressible/balance.cl"

// Everything that is watched after a step, in one pass.
GAS_KERNEL void survey(Range range, Model gas, Stage stage, BALANCE_ARRAYS, GLOBAL scalar* states,
                       GLOBAL scalar* local_steps, int cell_count, int run, GLOBAL scalar* partials) {
    FOR_EACH (item, range) {
        Sum mass = {ZERO, ZERO}, kinetic_energy = mass, residual = mass;
        real fastest_rate = ZERO, largest_change = ZERO, failed_cells = ZERO;
        real worst_residual = ZERO, worst_turn = ZERO, turn = ZERO;
        FOR_EACH_IN_RUN (cell, item, run, cell_count) {
            const State state = load_state(gas.datum, records_from(states, STATE_RECORD, cell));
            const Primitive q = state.value;
            const Flux rate = rate_of_change(gas, cell, state, stage, BALANCES);
            const real step = rate.speed > ZERO ? ONE / rate.speed : ZERO;
            if (stage.has_local_steps) store(local_steps + cell, step);

            const real cell_mass = q.density * load(volumes + cell);
            mass = add_term(mass, cell_mass);
            kinetic_energy = add_term(kinetic_energy, HALF * cell_mass * inner(q.velocity, q.velocity));
            const real imbalance = square(rate.flow.mass * load(volumes + cell));
            residual = add_term(residual, imbalance);
            worst_turn = imbalance > worst_residual ? turn : worst_turn;
            turn += ONE;
            worst_residual = larger(worst_residual, imbalance);
            fastest_rate = larger(fastest_rate, rate.speed);
            largest_change = larger(largest_change, square(step) * relative_change_squared(gas, q, rate.flow));
            failed_cells += state.caution < ZERO ? ONE : ZERO;
        }
        GLOBAL scalar* to = partials + packed(item, SURVEY_COUNT);
        store_sum(to + SURVEY_MASS * BLOCK, mass);
        store_sum(to + SURVEY_KINETIC_ENERGY * BLOCK, kinetic_energy);
        store_sum(to + SURVEY_RESIDUAL * BLOCK, residual);
        store(to + SURVEY_FASTEST_RATE * BLOCK, fastest_rate);
        store(to + SURVEY_LARGEST_CHANGE * BLOCK, largest_change);
        store(to + SURVEY_FAILED_CELLS * BLOCK, failed_cells);
        store(to + SURVEY_WORST_RESIDUAL * BLOCK, worst_residual);
        store(to + SURVEY_WORST_TURN * BLOCK, worst_turn);
    }
}
