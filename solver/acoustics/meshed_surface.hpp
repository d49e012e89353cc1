#pragma once

#include "solver/acoustics/repetition.hpp"

namespace bora {

// Where the flow is read for a panel: at one of the mesh's boundary faces, or else near a cell's centre.
struct Tap {
    GlobalIndex cell = -1;
    int boundary_face = -1;  // among the cell's
    Vec3 offset;
};

// The FW-H surface as faces of the mesh, dealt out evenly to the ranks in an order that no partition changes.
struct MeshedSurface {
    std::vector<Panel> panels;
    std::vector<std::array<Tap, 2>> taps;  // the second has a cell only between two cells
    std::vector<Index> boundaries;         // that the panels lie on, unless the surface is permeable
    Repetition repetition;
    GlobalIndex panel_count = 0;
    double usual_width = 0;  // of a panel
    double widest_cell = 0;  // that sound crosses on its way to the surface
};

// Collective. Throws InputError for a surface that is empty, open, cuts a wall or lies in the sponge.
MeshedSurface mesh_surface(const Communicator& world, const Mesh& mesh, const Case& settings);

}  // namespace bora
