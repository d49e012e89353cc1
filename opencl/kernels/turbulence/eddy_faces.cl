// Transport of the turbulence variables through faces, after the flow's fluxes. Convection is first-order upwind in
// advective form, which keeps them positive. So each side of a face gets its own values: what the face adds to
// that cell or, for the Jacobian, how that grows with the value beyond the face.
#pragma once

#include "opencl/kernels/compressible/face.cl"
#include "opencl/kernels/turbulence/model.cl"

typedef struct {
    EddySide side;
    Vector first_gradient, second_gradient, offset;
} EddyState;

INLINE EddyState load_eddy_state(Model gas, GLOBAL const int* cells, GLOBAL const float* offsets, GLOBAL scalar* states,
                                 GLOBAL scalar* eddies) {
    const Records state = records_at(states, STATE_RECORD, cells, 0);
    const Primitive q = whole(gas.datum, primitive(load_two(state, 0).a, ZERO_VECTOR, load_two(state, 4).a));
    const Four head = load_four(records_at(eddies, EDDY_RECORD, cells, 0), 0);
    const Four tail = load_four(records_at(eddies, EDDY_RECORD, cells, 0), 4);
    const EddyState result = {
        {q.density, viscosity_at(gas, temperature_of(gas, q)), load_eddy_values(state), {head.low.a, head.low.b}},
        vector(head.high.a, head.high.b, tail.low.a),
        vector(tail.low.b, tail.high.a, tail.high.b),
        load_float_vector(offsets)};
    return result;
}

INLINE EddySide side_between(EddySide a, EddySide b, real share) {
    const EddySide side = {between(a.density, b.density, share),
                           between(a.viscosity, b.viscosity, share),
                           two(between(a.values.a, b.values.a, share), between(a.values.b, b.values.b, share)),
                           {between(a.closure.eddy_viscosity, b.closure.eddy_viscosity, share),
                            between(a.closure.blend, b.closure.blend, share)}};
    return side;
}

// Held below the mean of the two values, so that it cannot drive the lower one negative. On a fine mesh it is far
// below.
INLINE real bounded_skew(real skew, real left, real right) {
    const real bound = HALF * (fabs(left) + fabs(right));
    return skew * bound / sqrt(fma(skew, skew, fma(bound, bound, splat(TINY))));
}

// `jump` leads to the value beyond the face; `skew` is what the gradient along the face adds to it.
INLINE Two transport(Two diffusivities, real conductance, real inflow, Two jump, Two skew, int wants_slopes) {
    const Two diffusion = two(conductance * diffusivities.a, conductance * diffusivities.b);
    if (wants_slopes) return two(inflow + larger(diffusion.a, ZERO), inflow + larger(diffusion.b, ZERO));
    return two(fma(diffusion.a, jump.a + skew.a, inflow * jump.a), fma(diffusion.b, jump.b + skew.b, inflow * jump.b));
}

INLINE real mass_flow_through(Model gas, int face, GLOBAL const scalar* areas, GLOBAL scalar* fluxes) {
    return mass_flow_of(gas, load_two(records_from(fluxes, FLUX_RECORD, face), 0).a,
                        load_vector(areas + packed(face, 3)));
}

GAS_KERNEL void eddy_faces(Range range, Model gas, FACE_ARRAYS, int wants_slopes, GLOBAL scalar* transports,
                           Rotation right_to_left, int right_shift) {
    if (OPTION(gas, loose) == 0) return;
    const Matrix turn = matrix_of(right_to_left);
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        const EddyState left = load_eddy_state(gas, cells + packed(face, 2), offsets + packed(face, 6), states, eddies);
        EddyState right = load_eddy_state(gas, cells + packed(face, 2) + BLOCK, offsets + packed(face, 6) + 3 * BLOCK,
                                          states, eddies);
        if (right_shift != 0) {
            right.first_gradient = apply(turn, right.first_gradient);
            right.second_gradient = apply(turn, right.second_gradient);
        }
        const real left_distance = fabs(inner(left.offset, facing.n));
        const real distance = left_distance + fabs(inner(right.offset, facing.n));
        const real closeness = ONE / distance;
        const EddySide mean = side_between(left.side, right.side, left_distance * closeness);
        const Vector sideways = times(HALF, plus_times(minus(right.offset, left.offset), distance, facing.n));
        const Two skew = two(bounded_skew(inner(plus(left.first_gradient, right.first_gradient), sideways),
                                          left.side.values.a, right.side.values.a),
                             bounded_skew(inner(plus(left.second_gradient, right.second_gradient), sideways),
                                          left.side.values.b, right.side.values.b));
        const Two jump = two(right.side.values.a - left.side.values.a, right.side.values.b - left.side.values.b);
        const real mass = mass_flow_through(gas, face, areas, fluxes);
        const real conductance = facing.area * closeness;

        const Two to_left = transport(eddy_diffusivities(gas, left.side, mean), conductance, larger(-mass, ZERO), jump,
                                      skew, wants_slopes);
        const Two to_right = transport(eddy_diffusivities(gas, right.side, mean), conductance, larger(mass, ZERO),
                                       two(-jump.a, -jump.b), two(-skew.a, -skew.b), wants_slopes);
        store_transports(gas, transports, face, to_left, to_right);
        if (right_shift != 0) store_transports(gas, transports, face + right_shift, to_left, to_right);
    }
}

// Walls hold the model's wall values. Elsewhere, whatever flows in brings the free stream's, and nothing diffuses.
GAS_KERNEL void eddy_boundaries(Range range, Model gas, FACE_ARRAYS, int wants_slopes, GLOBAL scalar* transports,
                                int is_wall) {
    if (OPTION(gas, loose) == 0) return;
    FOR_EACH (face, range) {
        const Facing facing = load_facing(areas, face);
        const EddyState cell = load_eddy_state(gas, cells + packed(face, 2), offsets + packed(face, 6), states, eddies);
        const real distance = fabs(inner(cell.offset, facing.n));
        EddySide outside = cell.side;
        outside.closure.eddy_viscosity = ZERO;
        outside.values = is_wall ? eddy_wall_values(gas, outside.viscosity / outside.density, distance)
                                 : two(splat(gas.inflow_eddies[0]), splat(gas.inflow_eddies[1]));
        const Two jump = two(outside.values.a - cell.side.values.a, outside.values.b - cell.side.values.b);
        const real inflow = is_wall ? ZERO : larger(-mass_flow_through(gas, face, areas, fluxes), ZERO);
        store_transports(gas, transports, face,
                         transport(eddy_diffusivities(gas, cell.side, outside), is_wall ? facing.area / distance : ZERO,
                                   inflow, jump, two(ZERO, ZERO), wants_slopes),
                         two(ZERO, ZERO));
    }
}
