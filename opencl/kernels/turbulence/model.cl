// The chosen turbulence model.
#pragma once

#include "opencl/kernels/turbulence/des.cl"
#include "opencl/kernels/turbulence/sst.cl"

#define IS_SST(gas) (OPTION(gas, turbulence) == turbulence_sst)
#define IS_HYBRID(gas) (OPTION(gas, turbulence) == turbulence_ddes || OPTION(gas, turbulence) == turbulence_iddes)

INLINE Closure closure_of(Model gas, EddyCell cell, Two values) {
    return IS_SST(gas) ? sst_closure(cell, values) : sa_closure(cell, values);
}

// For a unit volume.
INLINE Two eddy_sources(Model gas, EddyCell cell, Two values) {
    return IS_SST(gas) ? sst_sources(cell, values) : sa_sources(cell, values);
}

// As the cell `own` sees them, at a face with the values and properties `mean`.
INLINE Two eddy_diffusivities(Model gas, EddySide own, EddySide mean) {
    return IS_SST(gas) ? sst_diffusivities(mean) : sa_diffusivities(own, mean);
}

// `distance` is that of the first cell's centre.
INLINE Two eddy_wall_values(Model gas, real kinematic_viscosity, real distance) {
    return IS_SST(gas) ? sst_wall_values(kinematic_viscosity, distance) : two(ZERO, ZERO);
}

// The size of a change in each variable that matters.
INLINE Two eddy_scales(Model gas, Two values) {
    if (!IS_SST(gas)) return two(fabs(values.a) + gas.slight_viscosity, ONE);
    return two(fabs(values.a) + smaller(splat(gas.slight_energy), gas.slight_viscosity * values.b), values.b);
}

INLINE Two load_eddy_values(Records states) { return load_two(states, EDDY_SLOT); }

// A face's record of transports has a value for each variable of its left cell, and then of its right one.
INLINE void store_transports(Model gas, GLOBAL scalar* transports, int face, Two to_left, Two to_right) {
    const Four both = {to_left, to_right};
    if (IS_SST(gas)) {
        store_four(records_from(transports, 4, face), 0, both);
    } else {
        store_two(records_from(transports, 2, face), 0, two(to_left.a, to_right.a));
    }
}

INLINE Two load_transport(Model gas, GLOBAL scalar* transports, GLOBAL const int* sides) {
    if (IS_SST(gas)) return load_two(records_at(transports, 2, sides, 0), 0);
    const Two both = load_two(records_at(transports, 2, sides, 1), 0);
    return two(load_parity(sides) > ZERO ? both.b : both.a, ZERO);
}

// What a cell's faces and sources add to its variables, times its mass.
INLINE Two eddy_gain(Model gas, int cell, real volume, GLOBAL const int* starts, GLOBAL const int* sides,
                     GLOBAL scalar* transports, GLOBAL const scalar* sources) {
    Two sum = two(volume * load(sources + packed(cell, 2)), volume * load(sources + packed(cell, 2) + BLOCK));
    FOR_EACH_ENTRY (entry, starts, cell) {
        const Two gain = load_transport(gas, transports, sides + entry);
        sum = two(sum.a + gain.a, sum.b + gain.b);
    }
    return sum;
}
