// What the incompressible solver's kernels share with the C++ that launches them.
#pragma once

// The host's kernels have their own copy, inside their namespace.
#if defined(__cplusplus) && !defined(LANES)
namespace bora::kernels {
#endif

// Velocity and temperature; their x, y and z derivatives and the eddy viscosity; what a boundary face gives its cell.
enum { MOTION_RECORD = 4, SLOPE_RECORD = 14, RIM_RECORD = 6 };

// Packed, for each cell: what limits the time step, and the sum of its flows' magnitudes.
enum { STEP_PACE_OF_TWO, STEP_PACE_OF_THREE, STEP_PASSAGE, STEP_COUNT };

// Packed, for each work item: integrals, and then the largest values of the temperature and of its negative.
enum {
    TALLY_VELOCITY,
    TALLY_VOLUME = 3,
    TALLY_SPEED_SQUARED,
    TALLY_PRESSURE,
    TALLY_VELOCITY_CHANGE,
    TALLY_TEMPERATURE_CHANGE,
    TALLY_HOTTEST,
    TALLY_COLDEST,
    TALLY_COUNT
};

// A fluid of fixed density. The kernels' pressure is (the true one - level) / density.
typedef struct {
    double density, specific_heat;
    double viscosity, diffusivity;  // kinematic
    double eddy_diffusivity_ratio;
    double lift[3], lift_size;  // the acceleration for each degree above the reference temperature
    double reference_temperature;
    double level, shown_level;  // they differ where no boundary sets the level
    int turbulence, is_buoyant, has_sources;
    int is_skewed, has_asides, has_slopes;  // of one subdomain
} Liquid;

// The change over a step is the sum of past rates times their weights, and a uniform kick.
typedef struct {
    double of_age[3], kick[3];
} Extrapolation;

typedef struct {
    double step;
    int is_forced;  // by buoyancy and the pressures of open boundaries
} Projecting;

#if defined(__cplusplus) && !defined(LANES)
}  // namespace bora::kernels
#endif
