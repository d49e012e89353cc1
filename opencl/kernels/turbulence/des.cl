// Hybrid RANS-LES on Spalart and Allmaras's model: the length that takes the place of its wall distance.
#pragma once

#include "opencl/kernels/gas/velocity_gradient.cl"
#include "opencl/kernels/turbulence/sa.cl"

#define DES_CONSTANT 0.65

typedef struct {
    Matrix gradient;                // of the velocity
    real working, eddy, molecular;  // kinematic viscosities: the model's variable, and the two that act
    real wall_distance;
} HybridCell;

// How far the strain tilts the vorticity: 0 in a plane flow, and up to 1 (Shur, Spalart, Strelets & Travin 2015).
// It counts as larger where the eddy viscosity is slight, so that inviscid regions keep the full length.
INLINE real vortex_tilting(Matrix g, real eddy, real molecular, real inflow) {
    const Vector curl = times(ONE / sqrt(inner(curl_of(g), curl_of(g)) + TINY), curl_of(g));
    const Vector tilt = outer_product(plus(apply(g, curl), apply_transposed(g, curl)), curl);
    const real distortion = larger(fma(splat(1.5), strain_squared_of(g), -square(trace_of(g))), ZERO);
    const real measure = sqrt(1.5 * inner(tilt, tilt) / (distortion + TINY));
    return measure * larger(ONE, 0.2 * molecular / larger(eddy - inflow, 1e-6 * inflow));
}

// Keeps the model's low-Reynolds terms from acting in LES (Spalart et al. 2006).
INLINE real des_psi(HybridCell cell) {
    const real chi = cell.working / cell.molecular, fv1 = sa_fv1(chi), ft2 = sa_ft2(chi);
    const real near_wall = fma(ONE - ft2, sa_fv2(chi, fv1), ft2);
    const real share = fma(splat(-SA_CB1 / (SA_CW1 * KARMAN * KARMAN * 0.424)), near_wall, ONE);
    return sqrt(smaller(share / larger(fv1 * larger(ONE - ft2, splat(1e-10)), splat(1e-30)), splat(100.0)));
}

// A viscosity over this is 1 in a logarithmic layer.
INLINE real log_layer_viscosity(HybridCell cell) {
    return fma(sqrt(norm_squared(cell.gradient)), square(KARMAN * cell.wall_distance), 1e-10 * cell.molecular);
}

// The cell's width across the vorticity, from its diagonals.
INLINE real width_across_vorticity(Matrix g, GLOBAL const float* diagonals, real longest) {
    const Vector curl = curl_of(g);
    const real size = inner(curl, curl);
    real widest = ZERO;
    for (int i = 0; i < SIZE_DIAGONAL_COUNT; ++i) {
        const Vector across = outer_product(curl, load_float_vector(diagonals + 3 * i * BLOCK));
        widest = larger(widest, inner(across, across));
    }
    return size > splat(TINY) ? sqrt(widest / (3.0 * size)) : longest;
}

// Delayed DES (Spalart et al. 2006), with the shear-layer-adapted width (Shur et al. 2015). `tilting` is the mean over
// the cell and its neighbours.
INLINE real ddes_length(HybridCell cell, GLOBAL const float* sizes, real tilting) {
    const real detached =
        ONE - hyperbolic_tangent(cube(8.0 * (cell.eddy + cell.molecular) / log_layer_viscosity(cell)));
    const real unsteadiness = smaller(larger(fma(splat(6.0), tilting - 0.15, splat(0.1)), splat(0.1)), ONE);
    const real release = ramp(detached, 0.99, 0.995);  // the paper's switch, made continuous for Newton's method
    const real width =
        width_across_vorticity(cell.gradient, sizes + SIZE_DIAGONALS * BLOCK, load_float(sizes + SIZE_LONGEST * BLOCK));
    const real les = DES_CONSTANT * des_psi(cell) * width * fma(release, unsteadiness - ONE, ONE);
    const real excess = larger(cell.wall_distance - les, ZERO);
    return fma(ONE - detached, excess, smaller(cell.wall_distance, les));
}

// Improved delayed DES (Shur, Spalart, Strelets & Travin 2008). The step along the wall's normal is taken to be the
// cell's shortest.
INLINE real iddes_length(HybridCell cell, GLOBAL const float* sizes) {
    const real longest = load_float(sizes + SIZE_LONGEST * BLOCK), distance = cell.wall_distance;
    const real width =
        smaller(larger(0.15 * larger(distance, longest), load_float(sizes + SIZE_SHORTEST * BLOCK)), longest);
    const real scale = ONE / log_layer_viscosity(cell), psi = des_psi(cell);
    const real turbulent = cell.eddy * scale, laminar = smaller(3.55 * 3.55 * cell.molecular * scale, splat(2.0));

    const real alpha = larger(0.25 - distance / longest, splat(-5.0));
    const real bell = 2.0 * exponential(square(alpha) * (alpha > ZERO ? splat(-11.09) : splat(-9.0)));
    const real attached = larger(hyperbolic_tangent(cube(8.0 * turbulent)), smaller(bell, ONE));
    const real modelled =
        hyperbolic_tangent(larger(cube(1.63 * 1.63 * turbulent), square(square(laminar) * cube(laminar))));
    const real elevation = larger(bell - ONE, ZERO) * psi * (ONE - modelled);
    return fma(attached * (ONE + elevation), distance, (ONE - attached) * DES_CONSTANT * psi * width);
}
