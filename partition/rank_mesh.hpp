#pragma once

#include <span>
#include <vector>

#include "mesh_io/spread.hpp"

namespace bora {

// A flux needs the neighbour's reconstruction, whose stencil may reach two cells further, or three if it is quadratic.
constexpr int linear_halo_depth = 3, quadratic_halo_depth = 4;

// The cells that a rank computes, in reverse Cuthill-McKee order, and then the layers of cells around them.
struct RankMesh {
    int dimension = 0;
    int halo_depth = 0;
    std::vector<MeshBoundary> boundaries;

    Index own_end = 0;
    Index first_layer_end = 0;
    std::vector<GlobalIndex> numbers;  // in the whole mesh
    std::vector<Shape> shapes;
    Ragged<Across> across;  // in this rank's numbering; no rows for the last layer
    Elements elements;
    std::vector<CellGeometry> geometry;

    [[nodiscard]] std::span<const GlobalIndex> own_numbers() const { return std::span(numbers).first(own_end); }
    [[nodiscard]] Polygon face(Index cell, int face) const { return elements.face_of(cell, shapes[cell], face); }
    [[nodiscard]] Spread spread(Index cell) const {
        return cell_spread(elements, cell, shapes[cell], geometry[cell].center);
    }
};

// Collective. `ranks` has the rank of each cell of this rank's slice.
RankMesh gather_rank_mesh(const Communicator& world, const Mesh& mesh, std::span<const int> ranks,
                          int halo_depth = linear_halo_depth);

}  // namespace bora
