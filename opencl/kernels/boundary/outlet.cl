#pragma once

#include "opencl/kernels/boundary/boundary_face.cl"

// Holds the static pressure where the outflow is subsonic. Backflow comes from rest at that pressure, along the normal.
INLINE FaceResult outlet_boundary(Model gas, BoundaryFace face) {
    const Primitive q = face.inside, departure = face.departure;
    const real outflow = inner(q.velocity, face.n), level = gas.datum.pressure + face.pressure;
    const real suction = smaller(HALF * q.density * square(smaller(outflow, ZERO)), HALF * level);
    const real wanted = face.pressure - suction - departure.pressure, most = 0.1 * (level - suction);
    const real mirrored = wanted + smaller(larger(wanted, -most), most);  // as at an inlet
    const real rise = outflow > sound_speed(gas, q) ? ZERO : mirrored;
    const Vector backflow = minus(times(outflow, face.n), datum_of(gas.datum).velocity);
    return open_face(gas, face,
                     primitive(fma(q.density, rise / q.pressure, departure.density),
                               choose_vector(outflow < ZERO, backflow, departure.velocity), departure.pressure + rise));
}
