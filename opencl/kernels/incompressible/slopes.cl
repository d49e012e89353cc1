// Gradients, which only skewed meshes, LES and output need; and the turned copies of cells that they read.
#pragma once

#include "opencl/kernels/incompressible/motion.cl"
#include "opencl/kernels/poisson/products.cl"
#include "opencl/kernels/turbulence/subgrid.cl"

#define STENCIL_ARRAYS GLOBAL const int *starts, GLOBAL const int *members, GLOBAL const float *weights
#define IMAGE_ARRAYS int first_slot, GLOBAL const int *sources, GLOBAL const scalar *turns

INLINE Matrix turn_of_image(GLOBAL const scalar* turns, int image) {
    GLOBAL const scalar* rows = turns + packed(image, 9);
    const Matrix turn = {load_vector(rows), load_vector(rows + 3 * BLOCK), load_vector(rows + 6 * BLOCK)};
    return turn;
}

INLINE Motion turned_motion(Matrix turn, Motion m) { return motion(apply(turn, m.velocity), m.temperature); }

LIQUID_KERNEL void turn_motions(Range range, IMAGE_ARRAYS, GLOBAL scalar* motions) {
    FOR_EACH (image, range) {
        SET_MOTION(motions, first_slot + image,
                   turned_motion(turn_of_image(turns, image), MOTION_AT(motions, sources + image)));
    }
}

LIQUID_KERNEL void turn_pressures(Range range, IMAGE_ARRAYS, GLOBAL scalar* pressures) {
    FOR_EACH (image, range) store(pressures + first_slot + image, gather(pressures, sources + image));
}

LIQUID_KERNEL void turn_slopes(Range range, IMAGE_ARRAYS, GLOBAL scalar* slopes) {
    FOR_EACH (image, range) {
        const Matrix turn = turn_of_image(turns, image);
        const Slopes s = load_slopes(records_at(slopes, SLOPE_RECORD, sources + image, 0));
        const Slopes result = {turned_motion(turn, moved(ZERO_MOTION, s, turn.x)),
                               turned_motion(turn, moved(ZERO_MOTION, s, turn.y)),
                               turned_motion(turn, moved(ZERO_MOTION, s, turn.z)), s.eddy_viscosity};
        store_slopes(records_from(slopes, SLOPE_RECORD, first_slot + image), result);
    }
}

INLINE Slopes fitted_slopes(int cell, STENCIL_ARRAYS, GLOBAL scalar* motions) {
    const Motion own = MOTION_OF(motions, cell);
    Slopes s = no_slopes();
    FOR_EACH_ENTRY (entry, starts, cell) {
        const Motion jump = motion_minus(MOTION_AT(motions, members + entry), own);
        const Vector weight = load_float_vector(weights + packed(entry, 3));
        s.x = motion_plus_times(s.x, weight.x, jump);
        s.y = motion_plus_times(s.y, weight.y, jump);
        s.z = motion_plus_times(s.z, weight.z, jump);
    }
    return s;
}

LIQUID_KERNEL void fit_slopes(Range range, Liquid liquid, STENCIL_ARRAYS, GLOBAL const float* widths,
                              GLOBAL const scalar* wall_distances, GLOBAL scalar* motions, GLOBAL scalar* slopes) {
    FOR_EACH (cell, range) {
        Slopes s = fitted_slopes(cell, starts, members, weights, motions);
        if (OPTION(liquid, turbulence) != turbulence_none) {
            const bool feels_walls = OPTION(liquid, turbulence) == turbulence_smagorinsky;
            s.eddy_viscosity =
                subgrid_viscosity(OPTION(liquid, turbulence), velocity_slopes(s), load_float(widths + cell),
                                  feels_walls ? load(wall_distances + cell) : ZERO, splat(liquid.viscosity));
        }
        store_slopes(records_from(slopes, SLOPE_RECORD, cell), s);
    }
}

// The records of solver/flow/fields.hpp, with the temperature in the place of the density.
LIQUID_KERNEL void show_fields(Range range, Liquid liquid, STENCIL_ARRAYS, int has_gradients, GLOBAL scalar* motions,
                               GLOBAL const scalar* pressures, GLOBAL scalar* slopes, GLOBAL scalar* states,
                               GLOBAL scalar* gradients, GLOBAL scalar* eddies) {
    FOR_EACH (cell, range) {
        const Motion own = MOTION_OF(motions, cell);
        const real pressure = load(pressures + cell);
        store_state(records_from(states, STATE_RECORD, cell),
                    primitive(own.temperature + liquid.datum_temperature, own.velocity,
                              liquid.density * pressure + liquid.shown_level),
                    ZERO);
        if (OPTION(liquid, turbulence) != turbulence_none) {
            const Two eddy = {liquid.density * load_two(records_from(slopes, SLOPE_RECORD, cell), 12).a, ZERO};
            store_two(records_from(eddies, EDDY_RECORD, cell), 0, eddy);
        }
        if (!has_gradients) continue;
        const Slopes s = fitted_slopes(cell, starts, members, weights, motions);
        Vector rise = ZERO_VECTOR;
        FOR_EACH_ENTRY (entry, starts, cell) {
            rise = plus_times(rise, liquid.density * (gather(pressures, members + entry) - pressure),
                              load_float_vector(weights + packed(entry, 3)));
        }
        const Gradient g = {primitive(s.x.temperature, s.x.velocity, rise.x),
                            primitive(s.y.temperature, s.y.velocity, rise.y),
                            primitive(s.z.temperature, s.z.velocity, rise.z), ZERO};
        store_gradient_start(records_from(gradients, GRADIENT_RECORD, cell), g);
        store_gradient_end(records_from(gradients, GRADIENT_RECORD, cell), g);
    }
}
