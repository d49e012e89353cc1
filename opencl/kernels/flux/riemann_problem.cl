#pragma once

#include "opencl/kernels/gas/departures.cl"

// What a flux function is given. It returns the flow through a unit area, and the fastest wave's speed.
// Both states and that flow are departures from the datum's.
typedef struct {
    Primitive left, right;
    Vector n;         // the unit normal, from left to right
    real shock;       // 0 in smooth flow, 1 in or beside a strong shock
    real least_mach;  // 1 turns a low-Mach correction off
    real sharpness;   // 0 only where the two states are known to be close
} RiemannProblem;

#define WHOLE_LEFT whole(gas.datum, face.left)
#define WHOLE_RIGHT whole(gas.datum, face.right)

// The mean of the two sides' fluxes, less half of `dissipation`.
INLINE Conserved dissipated_mean(Model gas, RiemannProblem face, Conserved dissipation) {
    const Conserved both = conserved_plus(euler_flux(gas, face.left, face.n), euler_flux(gas, face.right, face.n));
    return conserved_times(HALF, conserved_minus(both, dissipation));
}
