// What the kernels of statistics and of synthetic eddies share with the C++ that launches them.
#pragma once

#include "opencl/kernels/arguments.h"

#ifndef IN_KERNELS
namespace bora::kernels {
#endif

// Packed, for each cell: means, and then central moments. Stresses are in VTK's order: xx, yy, zz, xy, yz, xz.
enum {
    MEAN_DENSITY,
    MEAN_VELOCITY,
    MEAN_PRESSURE = MEAN_VELOCITY + 3,
    MEAN_TEMPERATURE,
    MEAN_EDDY_VISCOSITY,
    MOMENT_STRESSES,
    MOMENT_PRESSURE = MOMENT_STRESSES + 6,
    MOMENT_TEMPERATURE,
    STATISTIC_COUNT
};

// Packed, for each work item of sum_flow. A sum has a high and a low part.
enum { BULK_VOLUME = 0, BULK_MASS = 2, BULK_VELOCITY = 4, BULK_MOMENTUM = 6, BULK_COUNT = 8 };

// Synthetic eddies at an inlet. A shell of wavenumbers has as many modes as the mesh has dimensions.
enum { INLET_SHELLS = 64 };

// A record for each mode. Its wave vector, frequency and phase count whole turns.
enum { MODE_WAVE = 0, MODE_FREQUENCY = 3, MODE_PHASE, MODE_DIRECTION, MODE_RECORD = 8 };

// Packed, for each face. The factor's three rows turn unit stresses into the given ones. The last is 0 on other faces.
enum { INLET_CENTER = 0, INLET_FACTOR = 3, INLET_OFFSET = 12, INLET_IS_MEMBER = 15, INLET_COUNT };

#ifndef IN_KERNELS
}  // namespace bora::kernels
#endif
