#pragma once

#include "opencl/kernels/gas/state.cl"

typedef struct {
    Primitive x, y, z;
    real roughness;  // see roughness.cl
} Gradient;

INLINE Primitive along(Gradient g, Vector offset) {
    return primitive_plus_times(primitive_plus_times(primitive_times(offset.x, g.x), offset.y, g.y), offset.z, g.z);
}

INLINE Gradient load_gradient(Records records) {
    real at[GRADIENT_RECORD];
    load_record(records, 0, GRADIENT_RECORD, at);
    const Gradient g = {primitive(at[0], vector(at[1], at[2], at[3]), at[4]),
                        primitive(at[5], vector(at[6], at[7], at[8]), at[9]),
                        primitive(at[10], vector(at[11], at[12], at[13]), at[14]), at[15]};
    return g;
}

#define FIVE_OF(q) (q).density, (q).velocity.x, (q).velocity.y, (q).velocity.z, (q).pressure

INLINE void store_gradient(Records records, Gradient g) {
    real at[GRADIENT_RECORD] = {FIVE_OF(g.x), FIVE_OF(g.y), FIVE_OF(g.z), g.roughness};
    store_record(records, 0, GRADIENT_RECORD, at);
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
