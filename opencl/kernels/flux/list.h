#pragma once

// Each NAME is a value of scheme.flux, and has a function NAME_flux in NAME.cl in this folder.
#define BORA_FLUXES(ENTRY) ENTRY(roe) ENTRY(hllc) ENTRY(hlle) ENTRY(rusanov) ENTRY(slau2)
