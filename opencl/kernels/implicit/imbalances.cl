// In time, the balances include stepping.new_weight times the conserved variables, and `histories` (the earlier
// states' part of the backward difference), both for a unit volume.
#pragma once

#include "opencl/kernels/compressible/balance.cl"
#include "opencl/kernels/implicit/unknowns.cl"

// out <- scale * (the imbalance of the present state, pseudo time included) + offset_factor * offset
NEWTON_KERNEL void imbalances(Range range, Model gas, Stage stage, BALANCE_ARRAYS, GLOBAL scalar* states,
                              Stepping stepping, GLOBAL const int* rows, GLOBAL scalar* bases,
                              GLOBAL const float* drags, GLOBAL const scalar* histories, GLOBAL scalar* transports,
                              GLOBAL const scalar* eddy_sources, scalar scale, scalar offset_factor,
                              GLOBAL scalar* offset, GLOBAL scalar* out) {
    const int length = unknowns_length(gas);
    FOR_EACH (cell, range) {
        const State state = load_state(gas.datum, records_from(states, STATE_RECORD, cell));
        const Unknowns now = load_departures(records_from(states, STATE_RECORD, cell));
        const Unknowns base = load_departures(records_from(bases, STATE_RECORD, cell));
        const real volume = load(volumes + cell);
        const Vector drag = load_float_vector(drags + packed(cell, 3));
        Conserved rate = rate_of_change(gas, cell, state, stage, BALANCES).flow;
        Two eddy_rate = two(ZERO, ZERO);
        if (stepping.new_weight != 0) {
            GLOBAL const scalar* history = histories + packed(cell, HISTORY_COUNT);
            rate = conserved_plus_times(rate, splat(-stepping.new_weight), to_conserved(gas, now.flow));
            rate = conserved_minus(rate,
                                   conserved(load(history), load_vector(history + BLOCK), load(history + 4 * BLOCK)));
            eddy_rate =
                two(-state.value.density * fma(splat(stepping.new_weight), now.eddies.a, load(history + 5 * BLOCK)),
                    -state.value.density * fma(splat(stepping.new_weight), now.eddies.b, load(history + 6 * BLOCK)));
        }
        const Conserved flow =
            conserved_plus_times(conserved_times(-volume, rate), drag.x,
                                 pseudo_change(gas, whole(gas.datum, base.flow), primitive_minus(now.flow, base.flow)));
        Two eddies = two(ZERO, ZERO);
        if (OPTION(gas, loose) > 0) {
            GLOBAL const scalar* source = eddy_sources + packed(cell, 2);
            eddies = two(drag.y * (now.eddies.a - base.eddies.a) - volume * (eddy_rate.a + load(source)),
                         drag.z * (now.eddies.b - base.eddies.b) - volume * (eddy_rate.b + load(source + BLOCK)));
            FOR_EACH_ENTRY (entry, starts, cell) {
                const Two gain = load_transport(gas, transports, sides + entry);
                eddies = two(eddies.a - gain.a, eddies.b - gain.b);
            }
        }
        Values result = values_plus_times(zero_values(), splat(scale), equation_values(gas, flow, eddies));
        if (offset_factor != 0) {
            result = values_plus_times(result, splat(offset_factor),
                                       load_values(records_at(offset, length, rows + cell, 0), length));
        }
        store_values(records_at(out, length, rows + cell, 0), length, result);
    }
}
