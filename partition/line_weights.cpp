#include "partition/line_weights.hpp"

#include <algorithm>

namespace bora {
namespace {

constexpr double heaviest = 100;

// Each cell's own view of its faces: half of their area over that of its third largest.
LineWeights weigh_sides(const Elements& cells, std::span<const Shape> shapes, const Ragged<Across>& across,
                        Index count) {
    LineWeights weights(across.starts[count]);
    std::vector<double> areas;
    std::vector<double> sorted;
#pragma omp parallel for private(areas, sorted)
    for (Index cell = 0; cell < count; ++cell) {
        areas.resize(across[cell].size());
        for (int face = 0; face < count_of(areas); ++face)
            areas[face] = norm(face_geometry(cells.face_of(cell, shapes[cell], face)).area);
        sorted = areas;
        std::ranges::nth_element(sorted, sorted.begin() + 2, std::greater());
        for (std::size_t face = 0; face < areas.size(); ++face) {
            weights[across.starts[cell] + face] =
                static_cast<std::uint8_t>(std::clamp(areas[face] / (2 * sorted[2]), 1.0, heaviest));
        }
    }
    return weights;
}

}  // namespace

LineWeights weigh_lines(const Communicator& world, const Mesh& mesh) {
    Ragged<std::uint8_t> own{mesh.across.starts, weigh_sides(locate(world, mesh, mesh.cell_nodes), mesh.shapes,
                                                             mesh.across, mesh.cells.own_count())};
    std::vector<std::size_t> dear_sides;
    std::vector<GlobalIndex> cells_beyond;
    for (std::size_t side = 0; side < own.values.size(); ++side) {
        if (own.values[side] == 1 || !mesh.across.values[side].has_cell()) continue;
        dear_sides.push_back(side);
        cells_beyond.push_back(mesh.across.values[side].cell);
    }
    const Ragged<std::uint8_t> beyond = RemoteItems(world, mesh.cells, cells_beyond).fetch(own);
    for (std::size_t i = 0; i < dear_sides.size(); ++i) {
        std::uint8_t& weight = own.values[dear_sides[i]];
        weight = std::min(weight, beyond[i][mesh.across.values[dear_sides[i]].face]);
    }
    return std::move(own.values);
}

LineWeights weigh_lines(const RankMesh& mesh) {
    LineWeights weights = weigh_sides(mesh.elements, mesh.shapes, mesh.across, mesh.own_end);
    for (std::size_t side = 0; side < weights.size(); ++side) {
        const Across& beyond = mesh.across.values[side];
        const bool is_own = beyond.has_cell() && beyond.cell < mesh.own_end;
        weights[side] = is_own ? std::min(weights[side], weights[mesh.across.starts[beyond.cell] + beyond.face]) : 1;
    }
    return weights;
}

}  // namespace bora
