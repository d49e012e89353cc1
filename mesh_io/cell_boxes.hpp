#pragma once

#include "mesh_io/geometry.hpp"

namespace bora {

// Where the cells of this rank's slice are, and how far they and the whole mesh reach along the axes.
struct CellBoxes {
    std::vector<CellGeometry> cells;
    std::vector<Vec3> extents;
    Vec3 lower, upper;
    Vec3 spacing;  // the harmonic mean of all cells' extents, by volume; 0 along z in 2D
};

// Collective.
CellBoxes measure_cell_boxes(const Communicator& world, const Mesh& mesh);

}  // namespace bora
