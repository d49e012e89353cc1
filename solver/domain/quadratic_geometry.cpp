#include "solver/domain/quadratic_geometry.hpp"

#include "solver/domain/sliced_rows.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {
namespace {

using kernels::BLOCK;

// The kernel takes faces three, four or six at a time.
std::size_t padded_count(std::size_t faces) { return faces <= 4 ? faces : (faces + 5) / 6 * 6; }

// Gauss's theorem, which is exact for a quadratic if the faces are flat, corrected to be so for a plane on any cell.
std::vector<Vec3> gauss_weights(const RankMesh& mesh, Index cell) {
    std::vector<Vec3> areas;
    Turn volume{{{{}, {}, {0, 0, mesh.dimension == 2 ? 1.0 : 0.0}}}};
    for (int face = 0; face < count_of(mesh.across[cell]); ++face) {
        const FaceGeometry geometry = face_geometry(mesh.face(cell, face));
        areas.push_back(geometry.area);
        for (int row = 0; row < 3; ++row)
            volume.rows[row] += geometry.area[row] * (geometry.center - mesh.geometry[cell].center);
    }
    const auto& [a, b, c] = volume.rows;
    for (Vec3& area : areas)
        area = (area.x * cross(b, c) + area.y * cross(c, a) + area.z * cross(a, b)) / dot(a, cross(b, c));
    return areas;
}

}  // namespace

QuadraticGeometry::QuadraticGeometry(Device& device)
    : side_starts(device, 0),
      weight_starts(device, 0),
      weights(device, 0),
      side_slopes(device, 0),
      face_sides(device, 0),
      face_shapes(device, 0) {}

QuadraticGeometry::QuadraticGeometry(Device& device, const RankMesh& mesh, const Stencils& stencils,
                                     const CellLayout& cells, const FaceLayout& faces)
    : face_sides(device, 2 * faces.faces.size()),
      face_shapes(device, kernels::SHAPE_COUNT * faces.faces.size()),
      cell_spreads(cells.own().end),
      boundary_spreads(faces.boundary.size()) {
    const std::vector<int> starts =
        block_starts(cells, cells.near_halo.end, [&](Index cell) { return padded_count(mesh.across[cell].size()); });
    side_starts = {device, starts};
    side_count = starts.back();
    side_slopes = {device, kernels::SIDE_COUNT * side_count};
    describe_weights(device, mesh, stencils, cells, starts);
    describe_sides(mesh, stencils, cells, starts);
    describe_faces(mesh, cells, faces, starts);
}

void QuadraticGeometry::describe_weights(Device& device, const RankMesh& mesh, const Stencils& stencils,
                                         const CellLayout& cells, std::span<const int> starts) {
    const auto members = block_starts(cells, cells.near_halo.end, [&](Index cell) { return stencils[cell].size(); });
    const auto width_of = [&](std::size_t block) { return (starts[block + 1] - starts[block]) / BLOCK; };
    std::vector<int> firsts{0};
    for (std::size_t block = 0; block + 1 < starts.size(); ++block) {
        const GlobalIndex end =
            firsts.back() + GlobalIndex{members[block + 1] - members[block]} / BLOCK * width_of(block);
        if (end > std::numeric_limits<int>::max())
            throw SystemError("{} cells are too many for one device: run on more ranks", cells.near_halo.end);
        firsts.push_back(static_cast<int>(end));
    }
    weight_starts = {device, firsts};
    weights = {device, static_cast<std::size_t>(firsts.back()) * BLOCK};
    const auto packed = weights.overwrite();
    for_each_entry(members, [&](Index slot, std::size_t position, Index) {
        const Index cell = cells.cells[slot];
        const std::size_t width = width_of(slot / BLOCK);
        const bool is_real = cell != CellLayout::padding && position < stencils[cell].size();
        const std::size_t count = is_real ? mesh.across[cell].size() : 0;
        for (std::size_t face = 0; face < width; ++face) {
            packed[(firsts[slot / BLOCK] + position * width + face) * BLOCK + slot % BLOCK] =
                face < count ? stencils.face_weights(cell)[position * count + face] : 0;
        }
    });
}

void QuadraticGeometry::describe_sides(const RankMesh& mesh, const Stencils& stencils, const CellLayout& cells,
                                       std::span<const int> starts) {
    const auto packed = side_slopes.overwrite();
#pragma omp parallel for
    for (Index slot = 0; slot < cells.near_halo.end; ++slot) {
        const Index cell = cells.cells[slot];
        std::vector<Vec3> slopes = cell == CellLayout::padding ? std::vector<Vec3>{} : gauss_weights(mesh, cell);
        const std::size_t count = slopes.size();
        slopes.resize((starts[slot / BLOCK + 1] - starts[slot / BLOCK]) / BLOCK);
        for (std::size_t face = 0; face < slopes.size(); ++face) {
            const auto side = static_cast<Index>(starts[slot / BLOCK] + face * BLOCK + slot % BLOCK);
            put_vector(packed, side, kernels::SIDE_COUNT, 0, slopes[face]);
            float& gain = packed[packed_position(side, kernels::SIDE_COUNT, kernels::SIDE_GAIN)] = 0;
            for (std::size_t i = face; face < count && i < stencils.face_weights(cell).size(); i += count)
                gain += std::abs(stencils.face_weights(cell)[i]);
        }
        if (slot < cells.own().end && cell != CellLayout::padding) cell_spreads[slot] = mesh.spread(cell);
    }
}

void QuadraticGeometry::describe_faces(const RankMesh& mesh, const CellLayout& cells, const FaceLayout& faces,
                                       std::span<const int> starts) {
    const auto sides = face_sides.overwrite();
    const auto shapes = face_shapes.overwrite();
    const auto side_of = [&](Index cell, int face) {
        return starts[cells.slots[cell] / BLOCK] + face * BLOCK + cells.slots[cell] % BLOCK;
    };
#pragma omp parallel for
    for (Index i = 0; i < count_of(faces.faces); ++i) {
        const Index left = faces.faces[i].cell;
        const int face = faces.faces[i].face;
        const Across& beyond = mesh.across[left][face];
        sides[packed_position(i, 2, 0)] = side_of(left, face);
        sides[packed_position(i, 2, 1)] =
            beyond.has_cell() ? side_of(static_cast<Index>(beyond.cell), beyond.face) : side_of(left, face);
        const Polygon corners = mesh.face(left, face);
        const FaceSpread spread = face_spread(corners, face_geometry(corners));
        if (i >= faces.boundary.first) boundary_spreads[i - faces.boundary.first] = {spread.axes};
        for (int k = 0; k < 2; ++k) {
            put_vector(shapes, i, kernels::SHAPE_COUNT, kernels::SHAPE_AXES + 3 * k, spread.axes[k]);
            put_vector(shapes, i, kernels::SHAPE_COUNT, kernels::SHAPE_TILTS + 3 * k, spread.tilts[k]);
        }
    }
}

}  // namespace bora
