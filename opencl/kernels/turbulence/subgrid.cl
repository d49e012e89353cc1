// The subgrid models of LES: a kinematic eddy viscosity from the velocity gradient and the filter's width.
#pragma once

#include "opencl/kernels/gas/velocity_gradient.cl"
#include "opencl/kernels/turbulence/wall_law.cl"

#define SMAGORINSKY_CONSTANT 0.17
#define WALE_CONSTANT 0.5
#define SIGMA_CONSTANT 1.15  // below the paper's 1.35, as the scheme has some dissipation of its own

// Smagorinsky (1963), held to van Driest's mixing length near a wall. The wall units come from the local strain, by way
// of a mixing-length layer, so no cell needs its wall's stress.
INLINE real smagorinsky_viscosity(Matrix g, real width, real wall_distance, real viscosity) {
    const real strain = sqrt(strain_squared_of(g));
    const real reynolds = smaller(square(wall_distance) * strain / viscosity, splat(1e8));
    const real mixing = KARMAN * reynolds / (reynolds + 100.0);
    const real y_plus = sqrt(reynolds * fma(square(mixing), reynolds, ONE));
    const real damping = ONE - exponential(smaller(y_plus, splat(2000.0)) * (-1.0 / 26.0));
    return square(damping * smaller(SMAGORINSKY_CONSTANT * width, KARMAN * wall_distance)) * strain;
}

// Nicoud & Ducros (1999). `g` has a norm of 1.
INLINE real wale_rate(Matrix g) {
    const Vector x = apply_transposed(g, g.x), y = apply_transposed(g, g.y), z = apply_transposed(g, g.z);
    const real mean = (x.x + y.y + z.z) * (1.0 / 3.0);
    // Built whole: Mesa 22.3 miscompiles the same as changes to a matrix's members.
    const Matrix twice = {vector(x.x - mean, x.y, x.z), vector(y.x, y.y - mean, y.z), vector(z.x, z.y, z.z - mean)};
    const real strain = HALF * strain_squared_of(g), turning = HALF * strain_squared_of(twice);
    const real root = sqrt(turning);
    return turning * root / fma(square(strain), sqrt(strain), fma(turning, sqrt(root), splat(TINY)));
}

// cos(acos(x) / 3), which is smooth in cos(acos(x) / 2). A cubic in that, and one Newton step, give six digits.
INLINE real third_of_angle(real cosine) {
    const real half_angle = sqrt(smaller(larger(fma(HALF, cosine, HALF), ZERO), ONE));
    const real slope =
        fma(fma(fma(splat(-0.0049), half_angle, splat(0.0253)), half_angle, splat(-0.0971)), half_angle, splat(0.5767));
    const real rise = slope * half_angle, widening = fma(splat(2.0), rise, splat(3.0));
    const real miss = fma(square(slope), widening, -ONE);  // (4 c^3 - 3 c + 1) / (2 half_angle^2) - 1
    return fma(slope - miss / (6.0 * slope * (ONE + rise)), half_angle, HALF);
}

// Nicoud, Baya Toda, Cabrit, Bose & Lee (2011), from the singular values of `g`, which has a norm of 1. The smaller
// two come from the invariants, so that the rate is exactly zero in a plane flow.
INLINE real sigma_rate(Matrix g) {
    const Matrix minors = {outer_product(g.y, g.z), outer_product(g.z, g.x), outer_product(g.x, g.y)};
    const real second = norm_squared(minors), determinant = fabs(inner(g.x, minors.x));
    const real spread = larger(fma(splat(-1.0 / 3.0), second, splat(1.0 / 9.0)), splat(1e-20));
    const real skew = fma(HALF, square(determinant), fma(splat(-1.0 / 6.0), second, splat(1.0 / 27.0)));
    const real radius = sqrt(spread);
    const real largest_squared = fma(2.0 * radius, third_of_angle(skew / (spread * radius)), splat(1.0 / 3.0));
    const real inverse = ONE / largest_squared, largest = sqrt(largest_squared);
    const real product = determinant * largest * inverse;
    const real squares = (second - square(product)) * inverse;
    const real sum = sqrt(larger(fma(splat(2.0), product, squares), ZERO));
    const real gap = sqrt(larger(fma(splat(-2.0), product, squares), ZERO));
    const real middle = HALF * (sum + gap);
    return product / larger(middle, splat(TINY)) * larger(largest - middle, ZERO) * gap * inverse;
}

// `model` is one of turbulence_smagorinsky, turbulence_wale and turbulence_sigma. Only the first reads the last two
// arguments. `viscosity` is kinematic.
INLINE real subgrid_viscosity(int model, Matrix g, real width, real wall_distance, real viscosity) {
    if (model == turbulence_smagorinsky) return smagorinsky_viscosity(g, width, wall_distance, viscosity);
    const real size = sqrt(norm_squared(g) + TINY), scale = ONE / size;
    const Matrix unit = {times(scale, g.x), times(scale, g.y), times(scale, g.z)};
    return square(width) * size *
           (model == turbulence_wale ? WALE_CONSTANT * WALE_CONSTANT * wale_rate(unit)
                                     : SIGMA_CONSTANT * SIGMA_CONSTANT * sigma_rate(unit));
}

INLINE bool is_subgrid_model(int model) { return model >= turbulence_smagorinsky; }
