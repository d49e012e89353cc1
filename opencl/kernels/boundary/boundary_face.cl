// What a boundary condition is given, and the two kinds of face that it can make of it: open or closed.
#pragma once

#include "opencl/kernels/compressible/face.cl"

typedef struct {
    Side cell;
    Primitive inside;  // the cell's value, extrapolated to the face
    Vector n;          // out of the fluid
    Vector velocity;   // this and the next two are given by the case
    real pressure;
    real thermal;                // a temperature or a heat flux
    GLOBAL const scalar* given;  // those and the rest, packed
} BoundaryFace;

INLINE Primitive extrapolated_to_boundary(Model gas, Side cell) {
    if (OPTION(gas, order) == 1) return cell.value;
    const real share = ONE - shock_weight(cell.gradient.roughness);  // there is no neighbour to limit against
    return safely_extrapolated(cell.value, share, step_to_face(gas, cell));
}

INLINE real boundary_damping(BoundaryFace face) { return splat(DAMPING) / fabs(inner(face.cell.offset, face.n)); }

// Roe's flux lets each wave in or out, at any Mach number. Diffusion sees the outside only where the flow enters.
INLINE FaceResult open_face(Model gas, BoundaryFace face, Primitive outside) {
    const real roughness = face.cell.gradient.roughness;
    const RiemannProblem problem = {face.inside, outside, face.n, shock_weight(roughness),
                                    OPTION(gas, preconditioned) ? splat(gas.least_mach) : ONE};
    FaceResult result = {cautious_flux(gas, problem, roughness, roe_flux(gas, problem)), no_diffusion(), face.inside};
    if (OPTION(gas, viscosity) == INVISCID) return result;

    const real damping = HALF * boundary_damping(face);
    const real inflow = ramp(-result.flux.flow.mass / (outside.density * result.flux.speed), 0.0, 1e-3);
    const Primitive jump = primitive_times(inflow * damping, primitive_minus(outside, face.inside));
    const Strain strain = steepened(strain_of(face.cell.gradient, face.n), jump, face.n);
    result.diffusion = diffusion_at(gas, face.inside, face.cell.eddy_viscosity, strain, face.n, damping);
    result.flux = with_diffusion(result.flux, result.diffusion, face.inside.velocity);
    return result;
}

// Leaves only the normal force, so that not even round-off leaks through.
INLINE FaceResult sealed(FaceResult result, Vector n) {
    const real push = inner(result.flux.flow.momentum, n);
    result.flux.flow = conserved(ZERO, times(push, n), ZERO);
    result.value.pressure = push - inner(result.diffusion.friction, n);
    result.value.velocity = tangential(result.value.velocity, n);
    result.diffusion.heat = ZERO;
    return result;
}

// The pressure of the flow meeting its mirror image. With a low-Mach correction, one-sided gradients would feed sound.
INLINE FaceResult closed_face(Model gas, BoundaryFace face) {
    const Primitive q = face.inside;
    const real roughness = face.cell.gradient.roughness;
    const RiemannProblem problem = {q, primitive(q.density, reflected(q.velocity, face.n), q.pressure), face.n,
                                    shock_weight(roughness), ONE};
    FaceResult result = {cautious_flux(gas, problem, roughness, chosen_flux(gas, problem)), no_diffusion(), q};

    // Where the flow leaves the face near the speed of sound, Roe's pressure rises again, and would drive it off.
    const real mach = -inner(q.velocity, face.n) / sound_speed(gas, q);
    const real most = q.pressure / (ONE + fabs(mach));
    const Vector push = result.flux.flow.momentum;
    result.flux.flow.momentum = choose_vector((mach > 0.1) & (inner(push, face.n) > most), times(most, face.n), push);
    return sealed(result, face.n);
}
