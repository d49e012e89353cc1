// A cell's balance: what its faces, the sources and the sponge add to it.
#pragma once

#include "opencl/kernels/gas/departures.cl"

// The arrays that rate_of_change() reads. A side is 2 * face, plus 1 where the face's normal points into the cell.
// Padding cells have no faces, and a volume of zero.
#define BALANCE_ARRAYS                                                                                      \
    GLOBAL const int *starts, GLOBAL const int *sides, GLOBAL scalar *fluxes, GLOBAL const scalar *volumes, \
        GLOBAL const scalar *sources, GLOBAL const scalar *sponge
#define BALANCES starts, sides, fluxes, volumes, sources, sponge

// The time derivative of the conserved variables, and the inverse of the time step at a CFL number of 1.
INLINE Flux rate_of_change(Model gas, int cell, State state, Stage stage, BALANCE_ARRAYS) {
    const Primitive q = state.value;
    Flux sum = make_flux(ZERO_CONSERVED, ZERO);
    FOR_EACH_ENTRY (entry, starts, cell) {
        fetch_records_soon(records_at(fluxes, FLUX_RECORD, sides + entry + LOOK_AHEAD, 1), 4);
        const Flux flux = load_flux(records_at(fluxes, FLUX_RECORD, sides + entry, 1));
        sum.flow = conserved_plus_times(sum.flow, fma(splat(2.0), load_parity(sides + entry), -ONE), flux.flow);
        sum.speed += flux.speed;
    }
    const real volume = load(volumes + cell);
    const real inverse_volume = volume > ZERO ? ONE / volume : ZERO;
    Conserved rate = conserved_times(inverse_volume, sum.flow);
    if (stage.has_sources) {  // mass comes at the local velocity and total enthalpy, and a force does work
        const Conserved source = load_conserved(sources, cell);
        const real enthalpy = (total_energy(gas, q) + q.pressure) / q.density;
        rate = conserved_plus(
            rate, conserved(source.mass, plus_times(source.momentum, source.mass, q.velocity),
                            fma(source.mass, enthalpy, source.energy + inner(source.momentum, q.velocity))));
    }
    real speed = inverse_volume * sum.speed;
    if (stage.has_sponge) {
        const scalar* at = stage.sponge_target;
        const Conserved target =
            conserved(splat(at[0]), vector(splat(at[1]), splat(at[2]), splat(at[3])), splat(at[4]));
        rate = conserved_plus_times(rate, load(sponge + cell),
                                    conserved_minus(target, to_conserved(gas, state.departure)));
        speed += load(sponge + cell);
    }
    return make_flux(rate, HALF * speed);
}

// total <- kept * total + signal * shape
KERNEL void add_source(Range range, scalar kept, scalar signal, GLOBAL const scalar* shape, GLOBAL scalar* total) {
    FOR_EACH (cell, range) {
        const Conserved earlier = conserved_times(splat(kept), load_conserved(total, cell));
        store_conserved(total, cell, conserved_plus_times(earlier, splat(signal), load_conserved(shape, cell)));
    }
}
