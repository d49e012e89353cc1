#pragma once

#include "mesh_io/vtu_writer.hpp"
#include "solver/flow/boundary_loads.hpp"

namespace bora {

// The walls, and whatever else the coefficients sum over.
std::vector<Index> surface_boundaries(const Case& settings);

// This rank's run of points and cells, for a grid that is not the mesh itself.
struct OwnedGrid {
    std::vector<Vec3> points;
    Ragged<GlobalIndex> cells;
};

// Collective. The faces of those boundaries.
OwnedGrid surface_grid(const Communicator& world, const Mesh& mesh, const Case& settings);

// Collective. In the order of surface_grid().
using SurfaceLoads = std::shared_ptr<const std::vector<FaceLoad>>;
SurfaceLoads surface_loads(const Fields& flow, const Case& settings);

std::vector<CellField> load_fields(const SurfaceLoads& loads, const Case& settings);

}  // namespace bora
