#include "solver/domain/eddy_geometry.hpp"

#include "partition/cell_sizes.hpp"
#include "solver/domain/sliced_rows.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {
namespace {

template <class T, class Value>
DeviceArray<T> for_each_slot(Device& device, const CellLayout& layout, bool is_needed, Value value_of_cell) {
    DeviceArray<T> array(device, is_needed ? layout.near_halo.end : 0);
    const auto values = array.overwrite();
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
        values[slot] =
            layout.cells[slot] == CellLayout::padding ? 1 : static_cast<T>(value_of_cell(layout.cells[slot]));
    }
    return array;
}

// A central flux lets noise grow where a stencil is wide and lopsided: at a boundary that no friction calms and, at
// third order, where shapes meet.
bool stays_upwind(const RankMesh& mesh, Index cell, const EddyGeometry::Needs& needs) {
    const Shape shape = mesh.shapes[cell];
    const bool meets_others = std::ranges::any_of(mesh.across[cell], [&](const Across& beyond) {
        return beyond.has_cell() && mesh.shapes[beyond.cell] != shape;
    });
    const bool is_exposed = std::ranges::any_of(mesh.across[cell], [&](const Across& beyond) {
        return beyond.has_boundary() &&
               std::ranges::count(needs.exposed_boundaries, static_cast<Index>(beyond.boundary)) > 0;
    });
    if (needs.is_quadratic) return is_exposed || meets_others;
    return is_exposed && (meets_others || (shape != Shape::hexahedron && shape != Shape::quadrilateral));
}

}  // namespace

EddyGeometry::EddyGeometry(Device& device, const RankMesh& mesh, const CellLayout& layout,
                           std::span<const int> side_starts, std::span<const double> distances, const Needs& needs)
    : wall_distances(for_each_slot<kernels::scalar>(device, layout, needs.wall_distances,
                                                    [&](Index cell) { return distances[cell]; })),
      widths(
          for_each_slot<float>(device, layout, needs.widths,
                               [&](Index cell) { return filter_width(mesh.dimension, mesh.geometry[cell].volume); })),
      sizes(device, needs.sizes ? static_cast<std::size_t>(layout.own().end) * kernels::SIZE_COUNT : 0),
      signs(for_each_slot<float>(device, layout, needs.has_low_dissipation,
                                 [&](Index cell) { return stays_upwind(mesh, cell, needs) ? -1 : 1; })),
      neighbours(device, needs.sizes ? side_starts.back() : 0) {
    if (needs.sizes) describe_sizes(mesh, layout, side_starts);
}

void EddyGeometry::describe_sizes(const RankMesh& mesh, const CellLayout& layout, std::span<const int> side_starts) {
    const auto packed = sizes.overwrite();
#pragma omp parallel for
    for (Index slot = 0; slot < layout.own().end; ++slot) {
        const Index cell = layout.cells[slot];
        const bool is_real = cell != CellLayout::padding;
        const CellSizes own = is_real ? measure_cell(mesh, cell) : CellSizes{1, 1};
        const auto count = is_real ? std::ranges::count_if(mesh.across[cell], &Across::has_cell) : 0;
        const auto put = [&](int component, double value) {
            packed[packed_position(slot, kernels::SIZE_COUNT, component)] = static_cast<float>(value);
        };
        put(kernels::SIZE_LONGEST, own.longest);
        put(kernels::SIZE_SHORTEST, own.shortest);
        put(kernels::SIZE_SHARE, 1 / static_cast<double>(count + 1));
        for (int i = 0; i < kernels::SIZE_DIAGONAL_COUNT; ++i)
            put_vector(packed, slot, kernels::SIZE_COUNT, kernels::SIZE_DIAGONALS + 3 * i, own.diagonals[i]);
    }
    const auto entries = neighbours.overwrite();
    for_each_entry(side_starts, [&](Index slot, std::size_t face, Index entry) {
        const Index cell = layout.cells[slot];
        const bool is_real =
            cell != CellLayout::padding && face < mesh.across[cell].size() && mesh.across[cell][face].has_cell();
        entries[entry] = is_real ? layout.slots[mesh.across[cell][face].cell] : slot;
    });
}

}  // namespace bora
