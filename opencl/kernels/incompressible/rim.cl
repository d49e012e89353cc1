// What convection and diffusion carry through boundary faces.
#pragma once

#include "opencl/kernels/incompressible/motion.cl"
#include "opencl/kernels/poisson/products.cl"
#include "opencl/kernels/turbulence/wall_law.cl"

typedef struct {
    Motion cell, given;
    Slopes slopes;
    Vector n, offset;
    real area, distance, flow;
} Rim;

typedef struct {
    Motion value;          // on the face
    Motion diffused;       // into the cell, for a unit of area
    Motion carried;        // what the flow carries
    Vector unfelt_stress;  // the part of the stress whose divergence is zero, so that only the loads need it
    real mixing;           // the diffusivity that bounds the time step
} RimResult;

// The cell's values at the foot of the face's normal.
INLINE Motion beside(Rim face) { return moved(face.cell, face.slopes, tangential(face.offset, face.n)); }

INLINE RimResult held_at(Rim face, Motion value, real viscosity, real diffusivity) {
    const Motion jump = motion_minus(value, beside(face));
    const RimResult result = {
        value, motion(times(viscosity / face.distance, jump.velocity), diffusivity / face.distance * jump.temperature),
        value, ZERO_VECTOR, larger(viscosity, diffusivity)};
    return result;
}

// In LES, the wall law takes over where the first cell lies beyond the viscous sublayer.
INLINE RimResult rim_wall(Liquid liquid, Rim face, bool is_isothermal) {
    const Vector velocity = tangential(face.given.velocity, face.n);
    real eddy = ZERO;
    if (OPTION(liquid, turbulence) != turbulence_none) {
        const Vector slip = tangential(minus(face.cell.velocity, velocity), face.n);
        eddy = liquid.viscosity * (wall_stress_ratio(sqrt(inner(slip, slip)) * face.distance / liquid.viscosity) - ONE);
    }
    const real diffusivity = fma(splat(liquid.eddy_diffusivity_ratio), eddy, splat(liquid.diffusivity));
    RimResult result = held_at(face, motion(velocity, face.given.temperature), liquid.viscosity + eddy, diffusivity);
    const Vector turning = tangential(apply(velocity_slopes(face.slopes), face.n), face.n);
    result.unfelt_stress = times(inner(velocity, velocity) > ZERO ? splat(liquid.viscosity) : ZERO, turning);
    if (is_isothermal) return result;
    const real flux = face.given.temperature / (liquid.density * liquid.specific_heat);
    result.diffused.temperature = -flux;
    result.value.temperature =
        beside(face).temperature - (diffusivity > ZERO ? flux * face.distance / diffusivity : ZERO);
    return result;
}

// The flux between the cell and its mirror image.
INLINE RimResult rim_mirror(Liquid liquid, Rim face) {
    const real eddy = face.slopes.eddy_viscosity;
    const real stretch = inner(face.n, apply(velocity_slopes(face.slopes), face.n));
    const real stress =
        fma(eddy, stretch, -(liquid.viscosity + eddy) * inner(face.cell.velocity, face.n) / face.distance);
    const Motion near = beside(face), value = motion(tangential(near.velocity, face.n), near.temperature);
    const RimResult result = {value, motion(times(stress, face.n), ZERO), value, ZERO_VECTOR, liquid.viscosity + eddy};
    return result;
}

// Where a given velocity leads out of the fluid, it is carried only as far as diffusion keeps that stable.
INLINE RimResult rim_inlet(Liquid liquid, Rim face) {
    const real eddy = face.slopes.eddy_viscosity;
    const real viscosity = liquid.viscosity + eddy;
    const real diffusivity = fma(splat(liquid.eddy_diffusivity_ratio), eddy, splat(liquid.diffusivity));
    RimResult result = held_at(face, face.given, viscosity, diffusivity);
    const real limit = smaller(viscosity, diffusivity > ZERO ? diffusivity : viscosity) * face.area / face.distance;
    result.carried =
        motion_plus_times(face.cell, face.flow > limit ? limit / face.flow : ONE, motion_minus(face.given, face.cell));
    return result;
}

// Fluid that comes back in has the mean of the cell's velocity and the outside's, which brings no energy of its own
// (Braack & Mucha 2014). From a far field it has the free stream's temperature.
INLINE RimResult rim_opening(Rim face, bool is_far_field) {
    const mask enters = face.flow < ZERO;
    const Motion carried =
        motion(choose_vector(enters, times(HALF, plus(face.cell.velocity, face.given.velocity)), face.cell.velocity),
               is_far_field ? (enters ? face.given.temperature : face.cell.temperature) : face.cell.temperature);
    const RimResult result = {face.cell, ZERO_MOTION, carried, ZERO_VECTOR, ZERO};
    return result;
}

INLINE Motion choose_motion(mask condition, Motion a, Motion b) {
    return motion(choose_vector(condition, a.velocity, b.velocity), condition ? a.temperature : b.temperature);
}

INLINE RimResult solve_rim(Liquid liquid, int kind, Rim face, mask is_open) {
    if (kind == boundary_heat_flux_wall || kind == boundary_isothermal_wall)
        return rim_wall(liquid, face, kind == boundary_isothermal_wall);
    if (kind == boundary_slip || kind == boundary_symmetry) return rim_mirror(liquid, face);
    const RimResult open = rim_opening(face, kind == boundary_farfield), held = rim_inlet(liquid, face);
    const RimResult result = {
        choose_motion(is_open, open.value, held.value), choose_motion(is_open, open.diffused, held.diffused),
        choose_motion(is_open, open.carried, held.carried), ZERO_VECTOR, is_open ? open.mixing : held.mixing};
    return result;
}

LIQUID_KERNEL void transport_rim(Range range, RIM_ARRAYS, int kind, GLOBAL const scalar* rim_flows,
                                 GLOBAL scalar* motions, GLOBAL scalar* slopes, GLOBAL const scalar* pressures,
                                 GLOBAL scalar* loads) {
    FOR_EACH (face, range) {
        const int i = face - first_face;
        GLOBAL const int* cells = face_cells + packed(face, 2);
        GLOBAL const scalar* given = givens + packed(i, GIVEN_COUNT);
        const Vector area = load_vector(areas + packed(face, 3)), offset = load_float_vector(offsets + packed(face, 6));
        const real size = sqrt(inner(area, area));
        const Vector n = times(ONE / size, area);
        const Rim rim = {MOTION_AT(motions, cells),
                         motion(load_vector(given + GIVEN_VELOCITY * BLOCK), load(given + GIVEN_THERMAL * BLOCK)),
                         liquid.has_slopes ? load_slopes(records_at(slopes, SLOPE_RECORD, cells, 0)) : no_slopes(),
                         n,
                         offset,
                         size,
                         fabs(inner(offset, n)),
                         load(rim_flows + i)};
        const mask is_open = load_float(openings + i) > ZERO;
        const RimResult result = solve_rim(liquid, kind, rim, is_open);

        const Motion taken = motion(plus_times(result.carried.velocity, -HALF, rim.cell.velocity),
                                    result.carried.temperature - rim.cell.temperature);
        const Records record = records_from(rim_records, RIM_RECORD, i);
        const Two bounds = {fabs(rim.flow), result.mixing * size / rim.distance};
        store_motion(record, 0,
                     motion_plus_times(motion_plus_times(ZERO_MOTION, size, result.diffused), -rim.flow, taken));
        store_two(record, 4, bounds);

        const real inside = gather(pressures, cells) + inner(buoyancy_at(liquid, rim.cell.temperature), offset);
        const real weight = -liquid.density * size;
        GLOBAL scalar* to = loads + packed(i, LOAD_COUNT);
        store(to + LOAD_MASS_FLOW * BLOCK, liquid.density * rim.flow);
        store(to + LOAD_HEAT_FLOW * BLOCK, weight * liquid.specific_heat * result.diffused.temperature);
        store(to + LOAD_PRESSURE * BLOCK,
              is_open ? load(given + GIVEN_PRESSURE * BLOCK) : liquid.density * inside + liquid.shown_level);
        store(to + LOAD_DENSITY * BLOCK, result.value.temperature + liquid.datum_temperature);
        store(to + LOAD_VISCOSITY * BLOCK, splat(liquid.density * liquid.viscosity));
        store_vector(to + LOAD_FRICTION * BLOCK, times(weight, plus(result.diffused.velocity, result.unfelt_stress)));
        store_vector(to + LOAD_VELOCITY * BLOCK, result.value.velocity);
    }
}
