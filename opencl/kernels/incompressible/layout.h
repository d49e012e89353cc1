// What the incompressible solver's kernels share with the C++ that launches them.
#pragma once

#include "opencl/kernels/arguments.h"

#ifndef IN_KERNELS
namespace bora::kernels {
#endif

// Velocity and temperature; their x, y and z derivatives and the eddy viscosity; what a boundary face gives its cell.
enum { MOTION_RECORD = 4, SLOPE_RECORD = 14, RIM_RECORD = 6 };

// Packed, for each cell: the sum of its flows' magnitudes, and what limits the time step.
enum { STEP_PASSAGE, STEP_PACE_OF_TWO, STEP_PACE_OF_THREE, STEP_COUNT };

// A Reduction: integrals, and then the largest values of the temperature and of its negative.
enum {
    TALLY_VELOCITY,
    TALLY_VOLUME = 6,
    TALLY_SPEED_SQUARED = 8,
    TALLY_PRESSURE = 10,
    TALLY_VELOCITY_CHANGE,
    TALLY_TEMPERATURE_CHANGE,
    TALLY_HOTTEST,
    TALLY_COLDEST,
    TALLY_COUNT
};

// A fluid of fixed density. The kernels' pressure is (the true one - level) / density. Levels and temperatures depart
// from the datum's.
typedef struct {
    scalar density, specific_heat;
    scalar viscosity, diffusivity;  // kinematic
    scalar eddy_diffusivity_ratio;
    scalar lift[3], lift_size;  // the acceleration for each degree above the reference temperature
    scalar reference_temperature, datum_temperature;
    scalar level, shown_level;  // they differ where no boundary sets the level
    int turbulence, is_buoyant, has_sources;
    int is_skewed, has_asides, has_slopes;  // of one subdomain
} Liquid;
INTEGERS_AT_END(Liquid, 6)

// The change over a step is the sum of past rates times their weights, and a uniform kick.
typedef struct {
    scalar of_age[3], kick[3];
} Extrapolation;

typedef struct {
    scalar step;
    int is_forced;  // by buoyancy and the pressures of open boundaries
} Projecting;
INTEGERS_AT_END(Projecting, 1)

#ifndef IN_KERNELS
}  // namespace bora::kernels
#endif
