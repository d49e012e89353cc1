#pragma once

#include "opencl/kernels/boundary/boundary_face.cl"
#include "opencl/kernels/core/elementary.cl"

// Gas expands from a reservoir, along the given unit vector, to the speed inside or at most to that of sound.
// Taking the speed from inside, and not the pressure, stays well conditioned at rest.
INLINE FaceResult total_inlet_boundary(Model gas, BoundaryFace face) {
    const real total_enthalpy = gas.gamma * gas.energy_ratio * gas.gas_constant * face.thermal;
    const real sonic_speed = sqrt(2.0 * (gas.gamma - 1.0) / (gas.gamma + 1.0) * total_enthalpy);
    const real asked = inner(face.inside.velocity, face.n) / smaller(inner(face.velocity, face.n), splat(-0.01));
    const real speed = smaller(larger(asked, ZERO), sonic_speed);
    const real cooling = ONE - HALF * square(speed) / total_enthalpy;
    const real pressure =
        (gas.datum.pressure + face.pressure) * power(cooling, gas.gamma * gas.energy_ratio) - gas.datum.pressure;
    return open_face(gas, face, gas_at(gas, pressure, cooling * face.thermal, times(speed, face.velocity)));
}

// The pressure comes from inside, unless the inflow is supersonic and no wave can bring it. The velocity outside
// mirrors the inside's about the given one, so that the face has exactly that and sound gains nothing by reflection.
INLINE FaceResult velocity_inlet_boundary(Model gas, BoundaryFace face) {
    const mask is_supersonic = -inner(face.velocity, face.n) > sqrt(gas.gamma * gas.gas_constant * face.thermal);
    const real pressure = is_supersonic ? face.pressure : face.departure.pressure;
    Primitive outside = gas_at(gas, pressure, face.thermal, face.velocity);
    const real shortfall = is_supersonic ? ZERO : inner(minus(outside.velocity, face.departure.velocity), face.n);
    outside.velocity = plus_times(outside.velocity, shortfall, face.n);
    return open_face(gas, face, outside);
}
