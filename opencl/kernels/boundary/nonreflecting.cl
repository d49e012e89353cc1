// Tam and Webb's radiation condition (1993): the pressure travels outwards along rays from a centre, and falls as they
// spread. With the Euler equations that reads  impedance * div u = k . grad p + spreading * (p - mean),  for wave
// fronts of normal k. It has no time derivative, so the boundary needs no state: what is missing from it sets the slope
// of the one wave that enters. Vorticity and entropy do not appear in it, and leave freely.
#pragma once

#include "opencl/kernels/boundary/boundary_face.cl"

INLINE FaceResult nonreflecting_boundary(Model gas, BoundaryFace face) {
    const Primitive q = face.inside, departure = face.departure;
    const Primitive mean = gas_at(gas, face.pressure, face.thermal, face.velocity);
    const Vector front = load_vector(face.given + GIVEN_FRONT * BLOCK);
    const real sound = sound_speed(gas, q);
    const real impedance = q.density * sound;
    const real excess = departure.pressure - mean.pressure;
    const real incidence = inner(front, face.n);

    // How far the entering wave, p - impedance * u . n, is from what a plane wave along k would bring.
    const real stray = fma(excess, incidence, -impedance * inner(minus(departure.velocity, mean.velocity), face.n));
    // Pulling that back holds the mean velocity too, which is wrong for a jet or a wake on its way out.
    const real leaving = ramp(inner(q.velocity, face.n) / sound, 0.005, 0.02);
    const Gradient g = face.cell.gradient;
    const real defect = impedance * (g.x.velocity.x + g.y.velocity.y + g.z.velocity.z) - along(g, front).pressure -
                        load(face.given + GIVEN_SPREADING * BLOCK) * excess -
                        load(face.given + GIVEN_INFLOW_HOLD * BLOCK) * (ONE - leaving) * stray;
    const real width = 2.0 * fabs(inner(face.cell.offset, face.n));
    const real smooth =
        OPTION(gas, order) == 1 ? ZERO : load(face.given + GIVEN_TRUST * BLOCK) * (ONE - shock_weight(g.roughness));
    const real wanted = fma(smooth, fma(width, defect, stray), -stray) / larger(ONE + incidence, HALF);
    const real wave = smaller(larger(wanted, -HALF * q.pressure), HALF * q.pressure);

    // Roe's flux takes the entropy and the velocity along the face from here only where the flow enters.
    const Primitive level = whole(gas.datum, mean);
    const real pressure = departure.pressure + wave;
    const real compression = (pressure - mean.pressure) / (gas.gamma * level.pressure);
    const Vector swept = tangential(plus_times(mean.velocity, excess / impedance, front), face.n);
    const Vector velocity = plus_times(swept, inner(departure.velocity, face.n) - wave / impedance, face.n);
    return open_face(gas, face, primitive(fma(level.density, compression, mean.density), velocity, pressure));
}
