#pragma once

// Each NAME has a function NAME_boundary in a file in this folder.
#define BORA_BOUNDARIES(ENTRY) \
    ENTRY(heat_flux_wall)      \
    ENTRY(isothermal_wall)     \
    ENTRY(slip)                \
    ENTRY(symmetry)            \
    ENTRY(farfield)            \
    ENTRY(nonreflecting)       \
    ENTRY(total_inlet)         \
    ENTRY(velocity_inlet)      \
    ENTRY(outlet)
