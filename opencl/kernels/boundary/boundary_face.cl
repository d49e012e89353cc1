// What a boundary condition is given, and the two kinds of face that it can make of it: open or closed.
#pragma once

#include "opencl/kernels/compressible/face.cl"

typedef struct {
    Side cell;
    Primitive inside, departure;  // the cell's, extrapolated to the face
    Vector n;                     // out of the fluid
    Vector velocity;              // this and the next two are given by the case
    real pressure;                // less the datum's
    real thermal;                 // a temperature or a heat flux
    GLOBAL const scalar* given;   // those and the rest, packed
} BoundaryFace;

INLINE Primitive extrapolated_to_boundary(Model gas, Side cell) {
    if (OPTION(gas, order) == 1) return cell.departure;
    const real share = ONE - shock_weight(cell.gradient.roughness);  // there is no neighbour to limit against
    return safely_extrapolated(cell, share, step_to_face(gas, cell));
}

INLINE real boundary_damping(BoundaryFace face) { return splat(DAMPING) / fabs(inner(face.cell.offset, face.n)); }

// Roe's flux lets each wave in or out, at any Mach number. Diffusion sees the outside, a departure, only where
// the flow enters.
INLINE FaceResult open_face(Model gas, BoundaryFace face, Primitive outside) {
    const real roughness = face.cell.gradient.roughness;
    const RiemannProblem problem = {face.departure,
                                    outside,
                                    face.n,
                                    shock_weight(roughness),
                                    OPTION(gas, preconditioned) ? splat(gas.least_mach) : ONE,
                                    ONE};
    FaceResult result = {cautious_flux(gas, problem, roughness, roe_flux(gas, problem)), no_diffusion(),
                         face.departure};
    if (OPTION(gas, viscosity) == INVISCID) return result;

    const real damping = HALF * boundary_damping(face);
    const real mass_flow = mass_flow_of(gas, result.flux.flow.mass, face.n);
    const real inflow = ramp(-mass_flow / (whole(gas.datum, outside).density * result.flux.speed), 0.0, 1e-3);
    const Primitive jump = primitive_times(inflow * damping, primitive_minus(outside, face.departure));
    const Strain strain = steepened(strain_of(face.cell.gradient, face.n), jump, face.n);
    result.diffusion = diffusion_at(gas, face.inside, face.cell.eddy_viscosity, strain, face.n, damping);
    result.flux = with_diffusion(result.flux, result.diffusion, face.inside.velocity);
    return result;
}

// The flux of a face that only pushes, with a departure of the pressure.
INLINE Conserved push_alone(Model gas, real push, Vector n) {
    const Conserved flow = conserved(ZERO, times(push, n), ZERO);
    return SINGLE ? conserved_plus_times(flow, -inner(datum_of(gas.datum).velocity, n), datum_carried(gas)) : flow;
}

INLINE real push_of(Model gas, Conserved flow, Vector n) {
    return fma(splat(gas.datum.density), square(inner(datum_of(gas.datum).velocity, n)), inner(flow.momentum, n));
}

// Leaves only the normal force, so that not even round-off leaks through.
INLINE FaceResult sealed(Model gas, FaceResult result, real push, Vector n) {
    const real leak = inner(whole(gas.datum, result.departure).velocity, n);
    result.flux.flow = push_alone(gas, push, n);
    result.departure.pressure = push - inner(result.diffusion.friction, n);
    result.departure.velocity = plus_times(result.departure.velocity, -leak, n);
    result.diffusion.heat = ZERO;
    return result;
}

// The pressure of the flow meeting its mirror image. With a low-Mach correction, one-sided gradients would feed sound.
INLINE FaceResult closed_face(Model gas, BoundaryFace face) {
    const Primitive q = face.departure;
    const real roughness = face.cell.gradient.roughness, approach = inner(face.inside.velocity, face.n);
    const Primitive image = primitive(q.density, plus_times(q.velocity, -2.0 * approach, face.n), q.pressure);
    const RiemannProblem problem = {q, image, face.n, shock_weight(roughness), ONE, ONE};
    const FaceResult result = {cautious_flux(gas, problem, roughness, chosen_flux(gas, problem)), no_diffusion(), q};
    const real push = push_of(gas, result.flux.flow, face.n);

    // Where the flow leaves the face near the speed of sound, Roe's pressure rises again, and would drive it off.
    const real mach = -approach / sound_speed(gas, face.inside);
    const real most = face.inside.pressure / (ONE + fabs(mach)) - gas.datum.pressure;
    return sealed(gas, result, mach > 0.1 ? smaller(push, most) : push, face.n);
}
