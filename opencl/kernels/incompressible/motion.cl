// The four transported variables, which go through every matrix together, and their gradients.
#pragma once

#include "opencl/kernels/core/packed.cl"
#include "opencl/kernels/core/records.cl"
#include "opencl/kernels/incompressible/layout.h"

typedef struct {
    Vector velocity;
    real temperature;
} Motion;

INLINE Motion motion(Vector velocity, real temperature) {
    const Motion result = {velocity, temperature};
    return result;
}

#define ZERO_MOTION motion(ZERO_VECTOR, ZERO)

INLINE Motion motion_minus(Motion a, Motion b) {
    return motion(minus(a.velocity, b.velocity), a.temperature - b.temperature);
}

INLINE Motion motion_plus_times(Motion a, real factor, Motion b) {
    return motion(plus_times(a.velocity, factor, b.velocity), fma(factor, b.temperature, a.temperature));
}

INLINE Motion load_motion(Records records, int offset) {
    const Four values = load_four(records, offset);
    return motion(vector(values.low.a, values.low.b, values.high.a), values.high.b);
}

INLINE void store_motion(Records records, int offset, Motion m) {
    const Four values = {{m.velocity.x, m.velocity.y}, {m.velocity.z, m.temperature}};
    store_four(records, offset, values);
}

#define MOTION_OF(array, cell) load_motion(records_from(array, MOTION_RECORD, cell), 0)
#define MOTION_AT(array, indices) load_motion(records_at(array, MOTION_RECORD, indices, 0), 0)
#define SET_MOTION(array, cell, value) store_motion(records_from(array, MOTION_RECORD, cell), 0, value)

typedef struct {
    Motion x, y, z;
    real eddy_viscosity;  // kinematic
} Slopes;

INLINE Slopes no_slopes(void) {
    const Slopes s = {ZERO_MOTION, ZERO_MOTION, ZERO_MOTION, ZERO};
    return s;
}

// m plus the change over an offset.
INLINE Motion moved(Motion m, Slopes s, Vector offset) {
    return motion_plus_times(motion_plus_times(motion_plus_times(m, offset.x, s.x), offset.y, s.y), offset.z, s.z);
}

// Row x is the velocity's derivative along x.
INLINE Matrix velocity_slopes(Slopes s) {
    const Matrix m = {s.x.velocity, s.y.velocity, s.z.velocity};
    return m;
}

INLINE Slopes load_slopes(Records records) {
    const Slopes s = {load_motion(records, 0), load_motion(records, 4), load_motion(records, 8),
                      load_two(records, 12).a};
    return s;
}

INLINE void store_slopes(Records records, Slopes s) {
    const Two tail = {s.eddy_viscosity, ZERO};
    store_motion(records, 0, s.x);
    store_motion(records, 4, s.y);
    store_motion(records, 8, s.z);
    store_two(records, 12, tail);
}

// The acceleration of Boussinesq's approximation.
INLINE Vector buoyancy_at(Liquid liquid, real temperature) {
    return times(temperature - liquid.reference_temperature,
                 vector(splat(liquid.lift[0]), splat(liquid.lift[1]), splat(liquid.lift[2])));
}

// Padding has no volume, and gets 0.
INLINE real inverse_volume(GLOBAL const scalar* volumes, int cell) {
    const real volume = load(volumes + cell);
    return volume > ZERO ? ONE / volume : ZERO;
}

// The pattern that all matrices from cells to cells share, and each cell's boundary faces. See couplings.hpp.
#define COUPLING_ARRAYS                                                                              \
    Liquid liquid, GLOBAL const int *starts, GLOBAL const int *columns, GLOBAL const scalar *areas,  \
        GLOBAL const float *conductances, GLOBAL const int *rim_starts, GLOBAL const int *rim_faces, \
        GLOBAL scalar *rim_records, GLOBAL const scalar *volumes

// For kernels on boundary faces. All but the first three arrays start at the face `first_face`.
#define RIM_ARRAYS                                                                                        \
    Liquid liquid, GLOBAL const int *face_cells, GLOBAL const float *offsets, GLOBAL const scalar *areas, \
        int first_face, GLOBAL const scalar *givens, GLOBAL const float *openings, GLOBAL scalar *rim_records
