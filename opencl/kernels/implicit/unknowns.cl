// The unknowns of a Newton step are the primitive and the turbulence variables, and its equations the conserved ones'
// balances. In a vector's record they follow each other, without the z component in 2D. In this folder's kernels,
// `rows` has each cell's row in the vectors, and `bases` the state that the step starts from.
#pragma once

#include "opencl/kernels/flux/roe.cl"
#include "opencl/kernels/linear/blocks.cl"
#include "opencl/kernels/turbulence/model.cl"

typedef struct {
    Primitive flow;
    Two eddies;
} Unknowns;

INLINE bool is_flat(Model gas) { return OPTION(gas, dense) == 4; }
INLINE int unknowns_length(Model gas) { return record_length(OPTION(gas, dense), OPTION(gas, loose)); }

INLINE Unknowns load_departures(Records states) {
    const Unknowns state = {load_six(states).five, load_eddy_values(states)};
    return state;
}

INLINE Unknowns whole_state(Model gas, Unknowns departures) {
    const Unknowns state = {whole(gas.datum, departures.flow), departures.eddies};
    return state;
}

INLINE Unknowns load_unknowns(Model gas, Records records) {
    const Values x = load_values(records, unknowns_length(gas));
    const Unknowns flat = {primitive(x.at[0], vector(x.at[1], x.at[2], ZERO), x.at[3]), two(x.at[4], x.at[5])};
    const Unknowns solid = {primitive(x.at[0], vector(x.at[1], x.at[2], x.at[3]), x.at[4]), two(x.at[5], x.at[6])};
    return is_flat(gas) ? flat : solid;
}

INLINE Values equation_values(Model gas, Conserved flow, Two eddies) {
    const Vector m = flow.momentum;
    const real first = OPTION(gas, loose) > 0 ? eddies.a : ZERO;
    const real second = OPTION(gas, loose) > 1 ? eddies.b : ZERO;
    const Values flat = {{flow.mass, m.x, m.y, flow.energy, first, second, ZERO, ZERO}};
    const Values solid = {{flow.mass, m.x, m.y, m.z, flow.energy, first, second, ZERO}};
    return is_flat(gas) ? flat : solid;
}

// A change of 1 in the flow's unknown of that place in a record.
INLINE Primitive unit_change(Model gas, int place) {
    const int variable = is_flat(gas) && place == 3 ? 4 : place;
    return primitive(splat(variable == 0), vector(splat(variable == 1), splat(variable == 2), splat(variable == 3)),
                     splat(variable == 4));
}

// The square of the speed of sound as the pseudo-time term and the flux's dissipation see it.
INLINE real pseudo_sound_squared(Model gas, Primitive q) {
    const real sound_squared = sound_speed_squared(gas, q);
    return OPTION(gas, preconditioned) ? square(slowed_sound(sqrt(sound_squared), q.velocity, splat(gas.least_mach)))
                                       : sound_squared;
}

// The conserved variables' change in pseudo time, in which the gas is as soft as its slowed sound makes it.
INLINE Conserved pseudo_change(Model gas, Primitive q, Primitive change) {
    const real softness = ONE / pseudo_sound_squared(gas, q) - ONE / sound_speed_squared(gas, q);
    const Conserved at_constant_entropy = conserved(ONE, q.velocity, (total_energy(gas, q) + q.pressure) / q.density);
    return conserved_plus_times(conserved_change(gas, q, change), softness * change.pressure, at_constant_entropy);
}

// The size of a change in each unknown that matters.
INLINE Unknowns scales_of(Model gas, Unknowns state) {
    const real speed_squared = pseudo_sound_squared(gas, state.flow) + inner(state.flow.velocity, state.flow.velocity);
    const real speed = sqrt(speed_squared);
    const Unknowns scales = {
        primitive(state.flow.density, vector(speed, speed, speed), state.flow.density * speed_squared),
        eddy_scales(gas, state.eddies)};
    return scales;
}
