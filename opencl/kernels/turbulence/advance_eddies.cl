// Explicit steps of the turbulence variables. Beside sound, their sources are not stiff.
#pragma once

#include "opencl/kernels/turbulence/model.cl"

#define DEEPEST_FALL 0.2  // of k and omega in a stage, which keeps them positive

// One Runge-Kutta stage, before that of the flow. `beginnings` keeps the values at the start of the step.
GAS_KERNEL void advance_eddies(Range range, Model gas, Stage stage, GLOBAL const int* starts, GLOBAL const int* sides,
                               GLOBAL scalar* transports, GLOBAL const scalar* volumes, GLOBAL const scalar* sources,
                               GLOBAL const scalar* local_steps, GLOBAL scalar* states, GLOBAL scalar* beginnings) {
    if (OPTION(gas, loose) == 0) return;
    FOR_EACH (cell, range) {
        const Records own = records_from(states, STATE_RECORD, cell), first = records_from(beginnings, 2, cell);
        const Two old = load_eddy_values(own);
        if (stage.is_first) store_two(first, 0, old);
        const real volume = load(volumes + cell);
        const Two gain = eddy_gain(gas, cell, volume, starts, sides, transports, sources);
        const real step = stage.has_local_steps ? stage.step * load(local_steps + cell) : splat(stage.step);
        const real factor = volume > ZERO ? step / (volume * load_state(gas.datum, own).value.density) : ZERO;
        Two now = two(fma(factor, gain.a, old.a), fma(factor, gain.b, old.b));
        if (IS_SST(gas)) now = two(larger(now.a, DEEPEST_FALL * old.a), larger(now.b, DEEPEST_FALL * old.b));
        if (stage.blend != 1.0) {
            const Two start = load_two(first, 0);
            now = two(between(start.a, now.a, splat(stage.blend)), between(start.b, now.b, splat(stage.blend)));
        }
        store_two(own, EDDY_SLOT, now);
    }
}

GAS_KERNEL void roll_back_eddies(Range range, GLOBAL scalar* states, GLOBAL scalar* beginnings) {
    FOR_EACH (cell, range) {
        store_two(records_from(states, STATE_RECORD, cell), EDDY_SLOT, load_two(records_from(beginnings, 2, cell), 0));
    }
}
