// The Spalart-Allmaras model in its negative form, SA-neg (Allmaras, Johnson & Spalart 2012), with the ft2 term.
#pragma once

#include "opencl/kernels/turbulence/eddy_cell.cl"

#define SA_CB1 0.1355
#define SA_CB2 0.622
#define SA_SIGMA (2.0 / 3.0)
#define SA_CW1 (SA_CB1 / (KARMAN * KARMAN) + (1.0 + SA_CB2) / SA_SIGMA)
#define SA_CT3 1.2

INLINE real sa_fv1(real chi) { return cube(chi) / (cube(chi) + 7.1 * 7.1 * 7.1); }
INLINE real sa_fv2(real chi, real fv1) { return ONE - chi / fma(chi, fv1, ONE); }
INLINE real sa_ft2(real chi) { return SA_CT3 * exponential(-HALF * smaller(square(chi), splat(100.0))); }

INLINE Closure sa_closure(EddyCell cell, Two values) {
    const real working = cell.density * larger(values.a, ZERO);
    const Closure closure = {working * sa_fv1(working / cell.viscosity), ZERO};
    return closure;
}

INLINE real sa_fw(real r) {
    const real g_sixth = square(cube(fma(splat(0.3), square(cube(r)) - r, r)));
    return power(larger(65.0 * g_sixth / (g_sixth + 64.0), splat(TINY)), 1.0 / 6.0);
}

INLINE Two sa_sources(EddyCell cell, Two values) {
    const real nu = values.a;
    const real chi = cell.density * larger(nu, ZERO) / cell.viscosity;
    const real fv1 = sa_fv1(chi);
    const real vorticity = shear_rate(cell, cell.vorticity, cell.viscosity * chi * fv1);
    const real rate = nu / square(cell.wall_distance);

    const real added = rate * sa_fv2(chi, fv1) * (1.0 / (KARMAN * KARMAN));
    const real bent = vorticity * (0.49 * vorticity + 0.9 * added) / (-0.5 * vorticity - added);
    const real modified = vorticity + (added >= -0.7 * vorticity ? added : bent);
    const real r = smaller(larger(rate, ZERO) / larger(KARMAN * KARMAN * modified, splat(TINY)), splat(10.0));
    const real ft2 = sa_ft2(chi);

    const real positive =
        SA_CB1 * (ONE - ft2) * modified - (SA_CW1 * sa_fw(r) - SA_CB1 / (KARMAN * KARMAN) * ft2) * rate;
    const real negative = SA_CB1 * (1.0 - SA_CT3) * vorticity + SA_CW1 * rate;
    return two(cell.density * nu * (nu >= ZERO ? positive : negative), ZERO);
}

// With the cb2 term folded in, each side has its own coefficient, and no gradient is squared.
INLINE Two sa_diffusivities(EddySide own, EddySide mean) {
    const Two on_face = mean.values;
    const real molecular = mean.viscosity / mean.density;
    const real chi_cubed = cube(smaller(on_face.a, ZERO) / molecular);
    const real fn = (16.0 + chi_cubed) / (16.0 - chi_cubed);
    return two(own.density * (molecular + (fn + SA_CB2) * on_face.a - SA_CB2 * own.values.a) * (1.0 / SA_SIGMA), ZERO);
}
