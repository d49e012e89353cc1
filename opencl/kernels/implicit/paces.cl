#pragma once

#include "opencl/kernels/implicit/unknowns.cl"

// The square of the largest relative change that taking `excess` away would make. A pressure that rises does no harm,
// and counts only against the impact pressure.
INLINE real violence_squared(Model gas, Primitive q, Conserved excess) {
    const Vector push = plus_times(excess.momentum, -excess.mass, q.velocity);
    const real speed_squared = inner(q.velocity, q.velocity);
    const real fall =
        (gas.gamma - 1.0) * (excess.energy - fma(HALF * excess.mass, speed_squared, inner(q.velocity, push)));
    const real impact = fma(q.density, speed_squared, q.pressure);
    return larger(larger(square(excess.mass / q.density), inner(push, push) / (q.density * impact)),
                  square(fall / (fall > ZERO ? q.pressure : impact)));
}

// A thin cell steps as a round one of its volume would: lines solve across it exactly, and at its own limit it would
// lag far behind the flow around it.
INLINE real round_stiffness(Model gas, Primitive q, real volume) {
    const real speed = sqrt(pseudo_sound_squared(gas, q)) + sqrt(inner(q.velocity, q.velocity));
    return 2.0 * speed * (is_flat(gas) ? sqrt(volume) : power(larger(volume, splat(TINY)), 2.0 / 3.0));
}

// A cell's paces are what the time terms add to the Jacobian's diagonal: its volume over the pseudo time step and over
// the physical one, and for each turbulence variable, all that is local. `drags` are the pseudo parts alone.
// Where an explicit step would change a cell severalfold, its pseudo step is cut until it would not: only short steps
// follow the flux's own direction, which keeps density and pressure positive.
NEWTON_KERNEL void set_paces(Range range, Model gas, Stepping stepping, GLOBAL const int* rows, GLOBAL scalar* bases,
                             GLOBAL const scalar* volumes, GLOBAL const scalar* local_steps,
                             GLOBAL const scalar* source_slopes, GLOBAL scalar* residuals, GLOBAL float* drags,
                             GLOBAL scalar* paces, GLOBAL float* weights, int has_sponge, GLOBAL const scalar* sponge) {
    FOR_EACH (cell, range) {
        const Unknowns state = whole_state(gas, load_departures(records_from(bases, STATE_RECORD, cell)));
        const real density = state.flow.density;
        const real volume = load(volumes + cell);
        const real explicit_stiffness = volume > ZERO ? volume / load(local_steps + cell) : ZERO;
        const real stiffness = smaller(explicit_stiffness, round_stiffness(gas, state.flow, volume));
        const Primitive residual = load_unknowns(gas, records_at(residuals, unknowns_length(gas), rows + cell, 0)).flow;
        const Conserved excess = conserved(residual.density, residual.velocity, residual.pressure);
        const real violence =
            volume > ZERO ? violence_squared(gas, state.flow, excess) / square(explicit_stiffness) : ZERO;
        const real pseudo = fma(stepping.violence_drag * explicit_stiffness, violence / (ONE + sqrt(violence)),
                                stepping.inverse_cfl * stiffness);
        const real physical = volume * stepping.new_weight;
        Two slope = two(ZERO, ZERO);
        if (OPTION(gas, loose) > 0)
            slope = two(volume * load(source_slopes + packed(cell, 2)),
                        volume * load(source_slopes + packed(cell, 2) + BLOCK));

        // A source that feeds on itself would turn the step backwards; drag holds it until the steps are long.
        const Two drag = two(fma(splat(stepping.growth_drag), larger(slope.a, ZERO), density * pseudo),
                             fma(splat(stepping.growth_drag), larger(slope.b, ZERO), density * pseudo));
        const Two sink = two(density * physical + larger(-slope.a, ZERO), density * physical + larger(-slope.b, ZERO));
        const real absorbed = has_sponge ? volume * load(sponge + cell) : ZERO;
        const Four pace = {{pseudo, physical + absorbed}, {density * pseudo + sink.a, density * pseudo + sink.b}};
        store_four(records_at(paces, PACE_RECORD, rows + cell, 0), 0, pace);
        store_float(drags + packed(cell, 3), pseudo);
        store_float(drags + packed(cell, 3) + BLOCK, drag.a);
        store_float(drags + packed(cell, 3) + 2 * BLOCK, drag.b);

        // Each equation is weighed by the relative change that its imbalance would make in a step at a CFL number of 1.
        const Unknowns scales = scales_of(gas, state);
        const real mass = volume > ZERO ? ONE / (density * (stiffness + physical)) : ZERO;
        const real momentum = mass / scales.flow.velocity.x;
        const real energy = mass * density / (total_energy(gas, state.flow) + state.flow.pressure);
        const Values weight = equation_values(
            gas, conserved(mass, vector(momentum, momentum, momentum), energy),
            two(volume > ZERO ? stepping.eddy_weight / ((density * stiffness + sink.a) * scales.eddies.a) : ZERO,
                volume > ZERO ? stepping.eddy_weight / ((density * stiffness + sink.b) * scales.eddies.b) : ZERO));
        const int length = unknowns_length(gas);
        for (int i = 0; i < LANES; ++i) {
            for (int k = 0; k < length; ++k)
                weights[(size_t)rows[cell + i] * length + k] = (float)LANE(weight.at[k], i);
        }
    }
}
