// The projection of Trias, Lehmkuhl, Oliva, Perez-Segarra & Verstappen (2014). Velocities reach the faces with weights
// by volume, and the transpose of that interpolation brings the pressure's push back to the cells, so that no step
// adds kinetic energy. Buoyancy acts at the faces beside the pressure, which can then balance it on any mesh.
#pragma once

#include "opencl/kernels/incompressible/motion.cl"
#include "opencl/kernels/poisson/products.cl"

#define PROJECTION_ARRAYS                                                                                      \
    GLOBAL const float *shares, GLOBAL const float *lifts, GLOBAL const scalar *missed, Projecting projecting, \
        GLOBAL scalar *predicted

// Both cells of a face must get the same bits, so neither of these fuses what the other side would fuse differently.
INLINE real interpolated_flow(Liquid liquid, GLOBAL const scalar* missed, Vector area, real share, Vector own,
                              Vector other) {
    const real flow = inner(area, plus(times(share, own), times(ONE - share, other)));
    return liquid.has_asides ? flow + load(missed) : flow;
}

// The work of buoyancy on a unit of mass from this cell's centre to the other's.
INLINE real buoyant_work(Liquid liquid, Projecting projecting, GLOBAL const float* lift, Motion own, Motion other) {
    if (!liquid.is_buoyant || !projecting.is_forced) return ZERO;
    return load_float(lift) * (HALF * (own.temperature + other.temperature) - liquid.reference_temperature);
}

// The temperature in `predicted` is that of the middle of the step.
LIQUID_KERNEL void predict_motions(Range range, Extrapolation weights, GLOBAL scalar* motions, GLOBAL scalar* rates,
                                   GLOBAL scalar* older_rates, GLOBAL scalar* oldest_rates, GLOBAL scalar* predicted) {
    FOR_EACH (cell, range) {
        Motion change = motion(vector(splat(weights.kick[0]), splat(weights.kick[1]), splat(weights.kick[2])), ZERO);
        change = motion_plus_times(change, splat(weights.of_age[0]), MOTION_OF(rates, cell));
        change = motion_plus_times(change, splat(weights.of_age[1]), MOTION_OF(older_rates, cell));
        if (weights.of_age[2] != 0)
            change = motion_plus_times(change, splat(weights.of_age[2]), MOTION_OF(oldest_rates, cell));
        change.temperature *= HALF;
        SET_MOTION(predicted, cell, motion_plus_times(MOTION_OF(motions, cell), ONE, change));
    }
}

// Leaves each boundary face's push on its cell and its flow: with the cell's pressure, or before that is known.
LIQUID_KERNEL void project_rim(Range range, RIM_ARRAYS, Projecting projecting, GLOBAL scalar* predicted,
                               GLOBAL const scalar* given_flows, int has_pressure, GLOBAL const scalar* pressures,
                               GLOBAL scalar* rim_flows) {
    FOR_EACH (face, range) {
        const int i = face - first_face;
        GLOBAL const int* cells = face_cells + packed(face, 2);
        const Motion own = MOTION_AT(predicted, cells);
        const Vector area = load_vector(areas + packed(face, 3));
        const real opening = load_float(openings + i);
        real rise = has_pressure ? -gather(pressures, cells) : ZERO;
        if (projecting.is_forced) {
            rise += (load(givens + packed(i, GIVEN_COUNT) + GIVEN_PRESSURE * BLOCK) - liquid.level) / liquid.density;
            rise -= inner(buoyancy_at(liquid, own.temperature), load_float_vector(offsets + packed(face, 6)));
        }
        const real flow =
            opening > ZERO ? fma(-projecting.step * opening, rise, inner(area, own.velocity)) : load(given_flows + i);
        store(rim_flows + i, flow);
        store_motion(records_from(rim_records, RIM_RECORD, i), 0,
                     motion(times(opening > ZERO ? rise : ZERO, area), flow));
    }
}

// The right-hand side of the pressure equation: each cell's net inflow, over the step.
LIQUID_KERNEL void gather_inflows(Range range, COUPLING_ARRAYS, PROJECTION_ARRAYS, GLOBAL scalar* inflows) {
    FOR_EACH (cell, range) {
        const Motion own = MOTION_OF(predicted, cell);
        real outflow = ZERO;
        FOR_EACH_ENTRY (entry, starts, cell) {
            const Motion other = MOTION_AT(predicted, columns + entry);
            outflow += fma(projecting.step * load_float(conductances + entry),
                           buoyant_work(liquid, projecting, lifts + entry, own, other),
                           interpolated_flow(liquid, missed + entry, load_vector(areas + packed(entry, 3)),
                                             load_float(shares + entry), own.velocity, other.velocity));
        }
        FOR_EACH_ENTRY (entry, rim_starts, cell)
            outflow += load_two(records_at(rim_records, RIM_RECORD, rim_faces + entry, 0), 2).b;
        store(inflows + cell, outflow * (-1.0 / projecting.step));
    }
}

// The flows are the coefficients of the next step's convection.
LIQUID_KERNEL void correct_motions(Range range, COUPLING_ARRAYS, PROJECTION_ARRAYS, GLOBAL const scalar* pressures,
                                   GLOBAL scalar* earlier, GLOBAL scalar* motions, GLOBAL scalar* flows) {
    FOR_EACH (cell, range) {
        const Motion own = MOTION_OF(predicted, cell);
        const real pressure = load(pressures + cell);
        Vector push = ZERO_VECTOR;
        FOR_EACH_ENTRY (entry, starts, cell) {
            const Motion other = MOTION_AT(predicted, columns + entry);
            const Vector area = load_vector(areas + packed(entry, 3));
            const real share = load_float(shares + entry);
            const real rise = (gather(pressures, columns + entry) - pressure) -
                              buoyant_work(liquid, projecting, lifts + entry, own, other);
            store(flows + entry,
                  fma(-projecting.step * load_float(conductances + entry), rise,
                      interpolated_flow(liquid, missed + entry, area, share, own.velocity, other.velocity)));
            push = plus_times(push, share * rise, area);
        }
        FOR_EACH_ENTRY (entry, rim_starts, cell)
            push = plus(push, load_motion(records_at(rim_records, RIM_RECORD, rim_faces + entry, 0), 0).velocity);
        const real before = load_two(records_from(earlier, MOTION_RECORD, cell), 2).b;
        SET_MOTION(motions, cell,
                   motion(plus_times(own.velocity, -projecting.step * inverse_volume(volumes, cell), push),
                          own.temperature + (own.temperature - before)));
    }
}
