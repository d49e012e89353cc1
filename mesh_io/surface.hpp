#pragma once

#include <functional>
#include <vector>

#include "mesh_io/geometry.hpp"

namespace bora {

// The faces of this rank's slice of cells that lie on some boundaries, in the order of the cells.
struct Surface {
    struct Face {
        GlobalIndex cell;
        int face;
        Index boundary;
        FaceGeometry geometry;
    };

    std::vector<Face> faces;
    Ragged<GlobalIndex> nodes;
    Elements elements;
};

// Collective.
Surface extract_surface(const Communicator& world, const Mesh& mesh, const std::function<bool(Index boundary)>& wanted);

// The same for any faces. `wanted` is asked once for each, in order, with the cell's place in the slice.
Surface extract_faces(const Communicator& world, const Mesh& mesh,
                      const std::function<bool(Index cell, const Across& beyond)>& wanted);

}  // namespace bora
