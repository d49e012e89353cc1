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
    const Four a = load_four(records, 0);
    const Four b = load_four(records, 4);
    const Four c = load_four(records, 8);
    const Four d = load_four(records, 12);
    const Gradient g = {primitive(a.low.a, vector(a.low.b, a.high.a, a.high.b), b.low.a),
                        primitive(b.low.b, vector(b.high.a, b.high.b, c.low.a), c.low.b),
                        primitive(c.high.a, vector(c.high.b, d.low.a, d.low.b), d.high.a), d.high.b};
    return g;
}

INLINE void store_gradient(Records records, Gradient g) {
    const Four a = {{g.x.density, g.x.velocity.x}, {g.x.velocity.y, g.x.velocity.z}};
    const Four b = {{g.x.pressure, g.y.density}, {g.y.velocity.x, g.y.velocity.y}};
    const Four c = {{g.y.velocity.z, g.y.pressure}, {g.z.density, g.z.velocity.x}};
    const Four d = {{g.z.velocity.y, g.z.velocity.z}, {g.z.pressure, g.roughness}};
    store_four(records, 0, a);
    store_four(records, 4, b);
    store_four(records, 8, c);
    store_four(records, 12, d);
}

// A cell as one of its faces sees it.
typedef struct {
    Primitive value;
    Gradient gradient;
    Vector offset;  // from the cell's centre to the face's
    real eddy_viscosity;
    Primitive step;  // at third order: from the value to the mean over the face
    real gain;       // and by how much that may amplify noise
} Side;

INLINE Side load_side(Model gas, GLOBAL const int* cells, GLOBAL const float* offsets, GLOBAL scalar* states,
                      GLOBAL scalar* gradients, GLOBAL scalar* eddies, GLOBAL const int* sides, GLOBAL scalar* steps) {
    const Records state = records_at(states, STATE_RECORD, cells, 0);
    Side side = {load_state(state).value,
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
        const State step = load_state(records_at(steps, STEP_RECORD, sides, 0));
        side.step = step.value;
        side.gain = step.caution;
    }
    return side;
}

INLINE Primitive step_to_face(Model gas, Side side) {
    return OPTION(gas, order) == 3 ? side.step : along(side.gradient, side.offset);
}

// The offset stays as it is.
INLINE Side turned_side(Matrix turn, Side side) {
    const Gradient g = side.gradient;
    side.value = turned(turn, side.value);
    side.step = turned(turn, side.step);
    side.gradient.x = turned(turn, along(g, turn.x));
    side.gradient.y = turned(turn, along(g, turn.y));
    side.gradient.z = turned(turn, along(g, turn.z));
    return side;
}
