// Convection and diffusion. Each cell's row also bounds the two operators' spectra, by Gershgorin's theorem.
#pragma once

#include "opencl/kernels/incompressible/motion.cl"

// A cell's sums over its faces.
typedef struct {
    Motion gain;
    real passage;   // the flows' magnitudes
    real mixing;    // twice the faster diffusion's conductances
    real damping;   // the flows' magnitudes times the slower diffusion's conductances
    real squares;   // the flows' squares
    real layering;  // the conductances times the differences in temperature
    real closeness;
} Exchange;

// The inverse of the longest stable step, with two past rates and with three (see adams_bashforth.cpp). Two reach
// further along the real axis, but along the imaginary one only as far as diffusion damps the waves that travel.
INLINE void store_paces(GLOBAL float* to, Liquid liquid, Exchange sums, real per_volume) {
    real swing = HALF * sums.passage * per_volume;
    if (liquid.is_buoyant) {  // the frequency of gravity waves
        const real steepness = sums.layering * sqrt(per_volume / larger(sums.closeness, splat(TINY)));
        swing += sqrt(liquid.lift_size * steepness);
    }
    const real decay = sums.mixing * per_volume;
    const real reach = smaller(larger(8.0 * sums.damping / (sums.squares + TINY), splat(0.15)), splat(0.7));
    store_float(to + STEP_PACE_OF_TWO * BLOCK, larger(decay * (1.0 / 0.97), swing / reach));
    store_float(to + STEP_PACE_OF_THREE * BLOCK, larger(decay * (1.0 / 0.66), swing * (1.0 / 0.63)));
    store_float(to + STEP_PASSAGE * BLOCK, sums.passage);
}

// The flow that a face's interpolation misses, since it falls `aside` from the face's centre. Without it, the
// projection would roughen the velocity, and viscosity would brake the roughness however fine the mesh. The pressure's
// push has no such term, so it would do work: it fades out where viscosity no longer matters, and is gone without any.
INLINE real missed_flow(Liquid liquid, Vector velocity_sum, Matrix slope_sum, Vector aside, Vector area) {
    const real limit = splat(64.0 * liquid.viscosity * liquid.viscosity);
    const real share = limit / fma(inner(velocity_sum, velocity_sum), inner(aside, aside), limit);
    return HALF * share * inner(aside, apply(slope_sum, area));
}

// Momentum is carried in skew-symmetric form, with the mean of two cells at their face, so convection does no work.
// Temperature is carried by differences, so that its level plays no part.
LIQUID_KERNEL void transport_motions(Range range, COUPLING_ARRAYS, GLOBAL const float* skews,
                                     GLOBAL const float* asides, GLOBAL scalar* missed, GLOBAL const scalar* flows,
                                     GLOBAL const scalar* sources, GLOBAL scalar* motions, GLOBAL scalar* slopes,
                                     GLOBAL scalar* rates, GLOBAL float* paces) {
    const bool has_eddies = OPTION(liquid, turbulence) != turbulence_none;
    const bool reads_slopes = has_eddies || liquid.is_skewed || liquid.has_asides;
    FOR_EACH (cell, range) {
        const Motion own = MOTION_OF(motions, cell);
        const Slopes own_slopes = reads_slopes ? load_slopes(records_from(slopes, SLOPE_RECORD, cell)) : no_slopes();
        Exchange sums = {ZERO_MOTION, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO};
        FOR_EACH_ENTRY (entry, starts, cell) {
            const Motion other = MOTION_AT(motions, columns + entry);
            const Motion jump = motion_minus(other, own);
            const real conductance = load_float(conductances + entry), flow = load(flows + entry);
            Motion slope = motion(times(conductance, jump.velocity), conductance * jump.temperature);
            real viscosity = splat(liquid.viscosity), diffusivity = splat(liquid.diffusivity);
            if (reads_slopes) {
                const Slopes far = load_slopes(records_at(slopes, SLOPE_RECORD, columns + entry, 0));
                const Slopes both = {motion_plus_times(own_slopes.x, ONE, far.x),
                                     motion_plus_times(own_slopes.y, ONE, far.y),
                                     motion_plus_times(own_slopes.z, ONE, far.z), ZERO};
                if (liquid.is_skewed)
                    slope = moved(slope, both, times(HALF, load_float_vector(skews + packed(entry, 3))));
                if (liquid.has_asides) {
                    store(missed + entry, missed_flow(liquid, plus(own.velocity, other.velocity), velocity_slopes(both),
                                                      load_float_vector(asides + packed(entry, 3)),
                                                      load_vector(areas + packed(entry, 3))));
                }
                if (has_eddies) {
                    const real eddy = HALF * (own_slopes.eddy_viscosity + far.eddy_viscosity);
                    viscosity += eddy;
                    diffusivity = fma(splat(liquid.eddy_diffusivity_ratio), eddy, diffusivity);
                    sums.gain.velocity =
                        plus_times(sums.gain.velocity, HALF * eddy,
                                   apply(velocity_slopes(both), load_vector(areas + packed(entry, 3))));
                }
            }
            sums.gain.velocity =
                plus_times(plus_times(sums.gain.velocity, viscosity, slope.velocity), -HALF * flow, other.velocity);
            sums.gain.temperature =
                fma(-HALF * flow, jump.temperature, fma(diffusivity, slope.temperature, sums.gain.temperature));
            sums.passage += fabs(flow);
            sums.squares = fma(flow, flow, sums.squares);
            sums.mixing = fma(2.0 * conductance, larger(viscosity, diffusivity), sums.mixing);
            sums.damping = fma(fabs(flow) * conductance,
                               diffusivity > ZERO ? smaller(viscosity, diffusivity) : viscosity, sums.damping);
            if (liquid.is_buoyant) {
                sums.layering = fma(conductance, fabs(jump.temperature), sums.layering);
                sums.closeness += conductance;
            }
        }
        FOR_EACH_ENTRY (entry, rim_starts, cell) {
            const Records face = records_at(rim_records, RIM_RECORD, rim_faces + entry, 0);
            const Two bounds = load_two(face, 4);
            sums.gain = motion_plus_times(sums.gain, ONE, load_motion(face, 0));
            sums.passage += bounds.a;
            sums.mixing += bounds.b;
        }
        const real per_volume = inverse_volume(volumes, cell);
        Motion rate = motion_plus_times(ZERO_MOTION, per_volume, sums.gain);
        if (liquid.has_sources) {
            GLOBAL const scalar* source = sources + packed(cell, 5);
            rate =
                motion_plus_times(rate, splat(1.0 / liquid.density),
                                  motion(load_vector(source + BLOCK), load(source + 4 * BLOCK) / liquid.specific_heat));
        }
        SET_MOTION(rates, cell, rate);
        store_paces(paces + packed(cell, STEP_COUNT), liquid, sums, per_volume);
    }
}
