// A gas's conserved variables and Euler flux, less those of the datum. Each function takes and gives departures, and in
// single precision never forms the difference of two whole values.
#pragma once

#include "opencl/kernels/gas/ideal_gas.cl"

INLINE Conserved to_conserved(Model gas, Primitive q) {
    if (!SINGLE) return conserved(q.density, times(q.density, q.velocity), total_energy(gas, q));
    const Primitive datum = datum_of(gas.datum);
    const Vector push = times(datum.density + q.density, q.velocity);
    const real work = fma(HALF * inner(datum.velocity, datum.velocity), q.density,
                          inner(push, plus_times(datum.velocity, HALF, q.velocity)));
    return conserved(q.density, plus_times(push, q.density, datum.velocity),
                     fma(splat(gas.energy_ratio), q.pressure, work));
}

INLINE Primitive to_primitive(Model gas, Conserved u) {
    if (SINGLE) return primitive_step(gas, datum_of(gas.datum), u, ONE / (gas.datum.density + u.mass), ONE);
    const Vector velocity = times(ONE / u.mass, u.momentum);
    return primitive(u.mass, velocity, (gas.gamma - 1.0) * fma(-HALF, inner(velocity, u.momentum), u.energy));
}

// What the datum carries through a face at a normal velocity of 1.
INLINE Conserved datum_carried(Model gas) {
    const Primitive datum = datum_of(gas.datum);
    return conserved(datum.density, times(datum.density, datum.velocity), total_energy(gas, datum) + datum.pressure);
}

// The whole flow of mass through an area, from its departure.
INLINE real mass_flow_of(Model gas, real departure, Vector area) {
    return SINGLE ? departure + gas.datum.density * inner(datum_of(gas.datum).velocity, area) : departure;
}

// Through a face of unit normal n.
INLINE Conserved euler_flux(Model gas, Primitive q, Vector n) {
    const real added_velocity = inner(q.velocity, n);
    if (!SINGLE) {
        const real mass = q.density * added_velocity;
        return conserved(mass, plus_times(times(mass, q.velocity), q.pressure, n),
                         (total_energy(gas, q) + q.pressure) * added_velocity);
    }
    const Primitive datum = datum_of(gas.datum);
    const real velocity = inner(datum.velocity, n) + added_velocity;
    const real mass = fma(q.density, velocity, datum.density * added_velocity);
    const Vector carried = plus_times(times((datum.density + q.density) * velocity, q.velocity), mass, datum.velocity);
    return conserved(
        mass, plus_times(carried, q.pressure, n),
        fma(to_conserved(gas, q).energy + q.pressure, velocity, datum_carried(gas).energy * added_velocity));
}

// The gas at a departure of the pressure, and a whole temperature and velocity.
INLINE Primitive gas_at(Model gas, real pressure, real temperature, Vector velocity) {
    const real warming = gas.gas_constant * gas.datum.density * (temperature - gas.datum.temperature);
    return primitive((pressure - warming) / (gas.gas_constant * temperature),
                     minus(velocity, datum_of(gas.datum).velocity), pressure);
}
