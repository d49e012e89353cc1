#pragma once

#include "opencl/kernels/gas/state.cl"

typedef struct {
    Primitive x, y, z;
    real roughness;  // see roughness.cl
} Gradient;

INLINE Primitive along(Gradient g, Vector offset) {
    return primitive_plus_times(primitive_plus_times(primitive_times(offset.x, g.x), offset.y, g.y), offset.z, g.z);
}

// From the gradients of the five variables.
INLINE Gradient gradient_of(Vector density, Vector u, Vector v, Vector w, Vector pressure, real roughness) {
#define ROW(axis) primitive(density.axis, vector(u.axis, v.axis, w.axis), pressure.axis)
    const Gradient g = {ROW(x), ROW(y), ROW(z), roughness};
    return g;
}

INLINE real variable_of(Primitive q, int variable) {
    const real all[5] = {q.density, q.velocity.x, q.velocity.y, q.velocity.z, q.pressure};
    return all[variable];
}

INLINE Vector slope_of(Gradient g, int variable) {
    return vector(variable_of(g.x, variable), variable_of(g.y, variable), variable_of(g.z, variable));
}

// One variable's gradient. The compiler drops the pieces that hold none of it.
INLINE Vector load_slope(Records records, int variable) {
    const int first = 3 * variable / 4 * 4, place = 3 * variable - first;
    real at[8];
    load_record(records, first, place > 1 ? 8 : 4, at);
    return vector(at[place], at[place + 1], at[place + 2]);
}

INLINE real load_roughness(Records records) { return load_four(records, GRADIENT_RECORD - 4).high.b; }

INLINE Gradient load_gradient(Records records) {
    return gradient_of(load_slope(records, 0), load_slope(records, 1), load_slope(records, 2), load_slope(records, 3),
                       load_slope(records, 4), load_roughness(records));
}

#define THREE_OF(variable) g.x.variable, g.y.variable, g.z.variable

// In two parts, so that the first can leave the registers before the roughness is known.
INLINE void store_gradient_start(Records records, Gradient g) {
    real at[12] = {THREE_OF(density), THREE_OF(velocity.x), THREE_OF(velocity.y), THREE_OF(velocity.z)};
    store_record(records, 0, 12, at);
}

INLINE void store_gradient_end(Records records, Gradient g) {
    real at[4] = {THREE_OF(pressure), g.roughness};
    store_record(records, 12, 4, at);
}

#define EVEN_GAIN 0.6  // by which a quadratic on an even mesh may amplify noise

// A cell as one of its faces sees it.
typedef struct {
    Primitive value, departure;
    Gradient gradient;
    Vector offset;  // from the cell's centre to the face's
    real eddy_viscosity;
    Primitive step;  // at third order: from the value to the mean over the face
    real upwinding;  // the least share that the low-dissipation scheme must leave
} Side;

INLINE Side load_side(Model gas, GLOBAL const int* cells, GLOBAL const float* offsets, GLOBAL scalar* states,
                      GLOBAL scalar* gradients, GLOBAL scalar* eddies, GLOBAL const int* sides, GLOBAL scalar* steps) {
    const Records state = records_at(states, STATE_RECORD, cells, 0);
    const Primitive departure = load_six(state).five;
    Side side = {whole(gas.datum, departure),
                 departure,
                 load_gradient(records_at(gradients, GRADIENT_RECORD, cells, 0)),
                 load_float_vector(offsets),
                 ZERO,
                 ZERO_PRIMITIVE,
                 ZERO};
    if (OPTION(gas, loose) > 0) {
        side.eddy_viscosity = load_two(records_at(eddies, EDDY_RECORD, cells, 0), 0).a;
    } else if (OPTION(gas, turbulence) != turbulence_none) {
        side.eddy_viscosity = load_two(state, EDDY_SLOT).a;
    }
    if (OPTION(gas, order) == 3) {
        const Six step = load_six(records_at(steps, STEP_RECORD, sides, 0));
        side.step = step.five;
        side.upwinding = smaller(step.sixth - EVEN_GAIN, ONE);
    }
    if (OPTION(gas, central)) {
        side.upwinding = side.gradient.roughness < ZERO ? ONE : side.upwinding;
        side.gradient.roughness = fabs(side.gradient.roughness);
    }
    return side;
}

INLINE Primitive step_to_face(Model gas, Side side) {
    return OPTION(gas, order) == 3 ? side.step : along(side.gradient, side.offset);
}

// The offset stays as it is. The datum is one that no such turn changes.
INLINE Side turned_side(Matrix turn, Side side) {
    const Gradient g = side.gradient;
    side.value = turned(turn, side.value);
    side.departure = turned(turn, side.departure);
    side.step = turned(turn, side.step);
    side.gradient.x = turned(turn, along(g, turn.x));
    side.gradient.y = turned(turn, along(g, turn.y));
    side.gradient.z = turned(turn, along(g, turn.z));
    return side;
}
