#pragma once

#include "opencl/kernels/implicit/unknowns.cl"

// The share of a change that keeps a fall within `most_fall` and a rise within `most_rise` of the scale.
INLINE real allowed_share(real change, real scale, scalar most_fall, scalar most_rise) {
    const real limit = scale * (change < ZERO ? splat(most_fall) : splat(most_rise));
    return limit / larger(fabs(change), limit);
}

// A falling pressure is clipped by itself: in a near vacuum it would otherwise hold all of the cell's change up. It
// stops at a Mach number of some hundreds, beyond which it would be lost in the kinetic energy's round-off.
INLINE real clipped_fall(Primitive q, real change) {
    const real least = larger(0.7 * q.pressure, 1e-5 * q.density * inner(q.velocity, q.velocity));
    return larger(change, smaller(least - q.pressure, ZERO));
}

INLINE real allowed_flow_share(Primitive q, Primitive scales, Primitive change) {
    const real speed = sqrt(inner(change.velocity, change.velocity));
    const real impact = fma(q.density, inner(q.velocity, q.velocity), q.pressure);
    return smaller(
        smaller(allowed_share(change.density, q.density, 0.3, 0.5), allowed_share(change.pressure, impact, 0.5, 0.5)),
        allowed_share(speed, scales.velocity.x, 0.5, 0.5));
}

// state <- base + share * change. With `is_limited`, a cell takes no more of it than leaves it physical and near.
NEWTON_KERNEL void displace(Range range, Model gas, GLOBAL const int* rows, GLOBAL scalar* bases, GLOBAL scalar* states,
                            GLOBAL scalar* changes, scalar share, scalar eddy_share, int is_limited) {
    FOR_EACH (cell, range) {
        const Unknowns departures = load_departures(records_from(bases, STATE_RECORD, cell));
        const Unknowns base = whole_state(gas, departures);
        const Unknowns full = load_unknowns(gas, records_at(changes, unknowns_length(gas), rows + cell, 0));
        Primitive change = primitive_times(splat(share), full.flow);
        Two eddy = two(eddy_share * full.eddies.a, eddy_share * full.eddies.b);
        if (is_limited) {
            const Unknowns scales = scales_of(gas, base);
            change.pressure = clipped_fall(base.flow, change.pressure);
            const real flow_share = allowed_flow_share(base.flow, scales.flow, change);
            change = primitive_times(flow_share, change);
            real room = scales.eddies.a;
            if (IS_SST(gas)) room = eddy.a < ZERO ? larger(base.eddies.a, splat(TINY)) : room;
            eddy = two(eddy.a * smaller(flow_share, allowed_share(eddy.a, room, 0.8, 10.0)),
                       eddy.b * smaller(flow_share, allowed_share(eddy.b, scales.eddies.b, 0.8, 10.0)));
        }
        const Records own = records_from(states, STATE_RECORD, cell);
        store_state(own, primitive_plus(departures.flow, change), ZERO);
        store_two(own, EDDY_SLOT, two(base.eddies.a + eddy.a, base.eddies.b + eddy.b));
    }
}

// The largest entry of `changes` over its scale, for the flow and for the turbulence.
NEWTON_KERNEL void measure_change(Range range, int run, int count, GLOBAL scalar* partials, Model gas,
                                  GLOBAL const int* rows, GLOBAL scalar* bases, GLOBAL scalar* changes) {
    FOR_EACH (item, range) {
        real of_flow = ZERO, of_eddies = ZERO;
        FOR_EACH_IN_RUN (cell, item, run, count) {
            const Unknowns scales =
                scales_of(gas, whole_state(gas, load_departures(records_from(bases, STATE_RECORD, cell))));
            const Unknowns change = load_unknowns(gas, records_at(changes, unknowns_length(gas), rows + cell, 0));
            const real speed = sqrt(inner(change.flow.velocity, change.flow.velocity)) / scales.flow.velocity.x;
            of_flow = larger(larger(of_flow, speed), larger(fabs(change.flow.density) / scales.flow.density,
                                                            fabs(change.flow.pressure) / scales.flow.pressure));
            of_eddies = larger(
                of_eddies, larger(fabs(change.eddies.a) / scales.eddies.a, fabs(change.eddies.b) / scales.eddies.b));
        }
        store(partials + packed(item, 2), of_flow);
        store(partials + packed(item, 2) + BLOCK, of_eddies);
    }
}
