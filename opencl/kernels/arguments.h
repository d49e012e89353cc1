// What the kernels and the C++ that launches them must agree on: layouts, and arguments passed by value.
#pragma once

#include "opencl/kernels/boundary/list.h"
#include "opencl/kernels/flux/list.h"

// The C++ side has doubles, which a device in single precision narrows. So a struct has its scalars first, and
// INTEGERS_AT_END says how many ints follow. The kernels have their own copy of all this.
#ifdef IN_KERNELS
#define INTEGERS_AT_END(Type, count)
#else
#define INTEGERS_AT_END(Type, count) \
    constexpr int integers_at_end(const Type*) { return count; }
namespace bora::kernels {
using scalar = double;
#endif

// A packed array holds component c of item i at (i / BLOCK * components + c) * BLOCK + i % BLOCK.
// What is gathered is held as records instead: the components of an item side by side.
enum { BLOCK = 16 };

// Kernels read this many items past the end of an index array, to prefetch what they point to.
enum { LOOK_AHEAD = 128 };

// Density, velocity, pressure and caution: the steps for which a cell stays at first order, or CAUTION_FAILED.
// Then the turbulence model's variables or, in LES, the eddy viscosity, which so costs a face no further cache line.
enum { STATE_RECORD = 8, STATE_VALUES = 6, CAUTION_SLOT = 5, CAUTION_FAILED = -1, CAUTION_STEPS = 4, EDDY_SLOT = 6 };

// The gradient of each of the five primitive variables in turn, and the roughness, which is negative in a cell whose
// faces must stay upwind.
enum { GRADIENT_RECORD = 16 };

// The eddy viscosity, a value for the model's own use, and the gradients of its two variables.
enum { EDDY_RECORD = 8 };

// Packed, for each cell of a hybrid model: see partition/cell_sizes.hpp. The share is one over the number of cells
// that it and its neighbours make.
enum { SIZE_LONGEST, SIZE_SHORTEST, SIZE_SHARE, SIZE_DIAGONALS, SIZE_DIAGONAL_COUNT = 6, SIZE_COUNT = 21 };

// Third order. For each side of a face: a record of the step from the cell's values to the face's, with the side's
// gain; and packed, its weight in the gradient, and that gain (see QuadraticFit). Packed, for each face: its
// FaceSpread.
enum { STEP_RECORD = 6, SIDE_GAIN = 3, SIDE_COUNT = 4, SHAPE_AXES = 0, SHAPE_TILTS = 6, SHAPE_COUNT = 12 };

// Of the implicit solver: see implicit/ and linear/.
enum { PACE_RECORD = 4, TURN_RECORD = 10, HISTORY_COUNT = 7, MOST_UNKNOWNS = 8, MOST_SUMS = 64, MOST_FACTORS = 32 };

// The flows of mass, momentum and energy through a face, and its share of a cell's spectral radius.
enum { FLUX_RECORD = 6 };

// Packed, for each boundary face: what it is given, and what it reports. Both pressures depart from the datum's.
enum { GIVEN_VELOCITY = 0, GIVEN_PRESSURE = 3, GIVEN_THERMAL };
enum { GIVEN_FRONT = 5, GIVEN_SPREADING = 8, GIVEN_INFLOW_HOLD, GIVEN_TRUST, GIVEN_COUNT };  // see nonreflecting.cl
enum {
    LOAD_MASS_FLOW,
    LOAD_HEAT_FLOW,
    LOAD_PRESSURE,
    LOAD_DENSITY,
    LOAD_VISCOSITY,
    LOAD_FRICTION,
    LOAD_VELOCITY = 8,
    LOAD_COUNT = 11
};

// Packed, for each work item of the survey; see Reduction.
enum {
    SURVEY_MASS = 0,
    SURVEY_KINETIC_ENERGY = 2,
    SURVEY_RESIDUAL = 4,
    SURVEY_FAILED_CELLS = 6,
    SURVEY_FASTEST_RATE,
    SURVEY_LARGEST_CHANGE,
    SURVEY_WORST_RESIDUAL,
    SURVEY_WORST_TURN,
    SURVEY_COUNT
};

#define FLUX_NUMBER(name) flux_##name,
enum { BORA_FLUXES(FLUX_NUMBER) };
#define BOUNDARY_NUMBER(name) boundary_##name,
enum { BORA_BOUNDARIES(BOUNDARY_NUMBER) BOUNDARY_KINDS };

// Items first ... end - 1, both multiples of BLOCK. A work item does `run` of them.
typedef struct {
    int first, end, run;
} Range;

// The packed results of a work item that reduces: sums with a high and a low part, then plain sums, then largest
// values. There is room for `stride`.
typedef struct {
    int precise_end, sums_end, end, stride;
} Reduction;

enum { PEAK_CHAINS = 12 };

enum { INVISCID, CONSTANT_VISCOSITY, SUTHERLAND };
enum {
    turbulence_none,
    turbulence_sa,
    turbulence_sst,
    turbulence_ddes,
    turbulence_iddes,
    turbulence_smagorinsky,  // from here on, the subgrid models of LES
    turbulence_wale,
    turbulence_sigma
};

// What the turbulence kernels compute.
enum { WANT_VALUES, WANT_SLOPES, WANT_SEED };

// The options are read through OPTION(), which an OpenCL compiler sees as constants. The last two are the
// BlockShape of an implicit run, and otherwise 0.
// clang-format off
#define BORA_OPTIONS(ENTRY) \
    ENTRY(incompressible) ENTRY(flux) ENTRY(order) ENTRY(limiter) ENTRY(central) ENTRY(viscosity) ENTRY(turbulence) \
    ENTRY(preconditioned) ENTRY(dense) ENTRY(loose)
// clang-format on
#define OPTION_MEMBER(name) int name;
#define OPTION_NUMBER(name) option_##name,
enum { BORA_OPTIONS(OPTION_NUMBER) OPTION_COUNT };

// In single precision, a gas's states and fluxes are held as departures from those of this one. In double it is zero.
typedef struct {
    scalar density, velocity[3], pressure, temperature;
} Datum;

typedef struct {
    Datum datum;
    scalar gamma, gas_constant, inverse_gamma, inverse_gas_constant;
    scalar energy_ratio;        // 1 / (gamma - 1)
    scalar conductivity_ratio;  // conductivity over viscosity
    scalar diffusivity_ratio;   // of the fastest diffusion to the kinematic viscosity
    scalar viscosity_factor, sutherland_temperature;
    scalar least_mach;  // the low-Mach correction stops here
    scalar filtering;   // see flux/low_dissipation.cl
    scalar eddy_conductivity_ratio;
    scalar inflow_eddies[2];
    scalar slight_viscosity, slight_energy;  // turbulence below either hardly matters to a Newton step
    BORA_OPTIONS(OPTION_MEMBER)
} Model;
INTEGERS_AT_END(Model, OPTION_COUNT)

// state <- start + blend * (state - start + step * rate)
typedef struct {
    scalar step;  // a time, or with local steps a CFL number
    scalar blend;
    scalar sponge_target[5];  // the free stream's conserved variables, less the datum's
    int is_first, is_last, has_local_steps, has_sources, has_sponge;
} Stage;
INTEGERS_AT_END(Stage, 5)

typedef struct {
    scalar entries[9];  // row after row
} Rotation;

typedef struct {
    int dense, loose;  // see linear/blocks.cl
} BlockShape;

typedef struct {
    scalar at[MOST_FACTORS];
} Factors;

// Of acoustics/delay_panels.cl. A listener's record for a bin and a ring is origin + bin * stride + ring * stride.
enum { LISTENER_ORIGIN, LISTENER_BIN_STRIDE, LISTENER_RING_STRIDE, LISTENER_GRAIN, LISTENER_COUNT };
enum { RINGS_AN_E_FOLD = 8 };
typedef struct {
    scalar mach[3], squeeze;  // 1 - mach^2
    scalar slowness;          // 1 / (squeeze * sound speed * sampling interval)
    int listeners, images, panels, chunk, records, is_flat;
} Propagation;
INTEGERS_AT_END(Propagation, 6)

// The time terms of a Newton step.
typedef struct {
    scalar inverse_cfl;  // of the pseudo time step
    scalar new_weight;   // of the new state in the backward difference; 0 in a steady run
    scalar growth_drag, violence_drag;
    scalar eddy_weight;  // of the turbulence equations in norms
} Stepping;

#ifndef IN_KERNELS
}  // namespace bora::kernels
#endif
