// Invariants of the velocity gradient. Row x of the matrix is the velocity's derivative along x.
#pragma once

#include "opencl/kernels/gas/gradient.cl"

INLINE Matrix velocity_gradient(Gradient g) {
    const Matrix m = {g.x.velocity, g.y.velocity, g.z.velocity};
    return m;
}

INLINE Vector curl_of(Matrix g) { return vector(g.y.z - g.z.y, g.z.x - g.x.z, g.x.y - g.y.x); }
INLINE real trace_of(Matrix g) { return g.x.x + g.y.y + g.z.z; }
INLINE real norm_squared(Matrix g) { return inner(g.x, g.x) + inner(g.y, g.y) + inner(g.z, g.z); }

// 2 S:S, where S is the symmetric part.
INLINE real strain_squared_of(Matrix g) {
    const Vector shear = vector(g.y.z + g.z.y, g.z.x + g.x.z, g.x.y + g.y.x);
    const Vector stretch = vector(g.x.x, g.y.y, g.z.z);
    return fma(splat(2.0), inner(stretch, stretch), inner(shear, shear));
}
