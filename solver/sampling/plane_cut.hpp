#pragma once

#include "partition/cell_search.hpp"
#include "solver/output/surface_files.hpp"

namespace bora {

// The polygons, or in 2D the segments, in which a plane meets the cells of this rank's slice.
struct PlaneCut {
    OwnedGrid grid;
    std::vector<CellHit> centers;
};

// Collective. A plane along faces takes the cells behind it, or at the mesh's edge those in front. Throws InputError if
// it misses the mesh.
PlaneCut cut_mesh(const Communicator& world, const Mesh& mesh, const PlaneSlice& plane);

}  // namespace bora
