#pragma once

#include "opencl/kernels/core/arithmetic.cl"

typedef struct {
    real x, y, z;
} Vector;

INLINE Vector vector(real x, real y, real z) {
    const Vector result = {x, y, z};
    return result;
}

#define ZERO_VECTOR vector(ZERO, ZERO, ZERO)

INLINE Vector plus(Vector a, Vector b) { return vector(a.x + b.x, a.y + b.y, a.z + b.z); }
INLINE Vector minus(Vector a, Vector b) { return vector(a.x - b.x, a.y - b.y, a.z - b.z); }
INLINE Vector times(real factor, Vector a) { return vector(factor * a.x, factor * a.y, factor * a.z); }
INLINE real inner(Vector a, Vector b) { return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x)); }

INLINE Vector plus_times(Vector a, real factor, Vector b) {
    return vector(fma(factor, b.x, a.x), fma(factor, b.y, a.y), fma(factor, b.z, a.z));
}

INLINE Vector outer_product(Vector a, Vector b) {
    return vector(fma(a.y, b.z, -a.z * b.y), fma(a.z, b.x, -a.x * b.z), fma(a.x, b.y, -a.y * b.x));
}

INLINE Vector choose_vector(mask condition, Vector a, Vector b) {
    return vector(condition ? a.x : b.x, condition ? a.y : b.y, condition ? a.z : b.z);
}

// For a unit normal n.
INLINE Vector tangential(Vector a, Vector n) { return plus_times(a, -inner(a, n), n); }
INLINE Vector reflected(Vector a, Vector n) { return plus_times(a, -2.0 * inner(a, n), n); }

// By rows.
typedef struct {
    Vector x, y, z;
} Matrix;

INLINE Vector apply(Matrix m, Vector a) { return vector(inner(m.x, a), inner(m.y, a), inner(m.z, a)); }
INLINE Vector apply_transposed(Matrix m, Vector a) {
    return plus_times(plus_times(times(a.x, m.x), a.y, m.y), a.z, m.z);
}

INLINE Matrix matrix_of(Rotation rotation) {
    const scalar* m = rotation.entries;
    const Matrix matrix = {vector(splat(m[0]), splat(m[1]), splat(m[2])), vector(splat(m[3]), splat(m[4]), splat(m[5])),
                           vector(splat(m[6]), splat(m[7]), splat(m[8]))};
    return matrix;
}

INLINE Matrix reflection(Vector n) {
    const Matrix m = {reflected(vector(ONE, ZERO, ZERO), n), reflected(vector(ZERO, ONE, ZERO), n),
                      reflected(vector(ZERO, ZERO, ONE), n)};
    return m;
}
