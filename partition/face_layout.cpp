#include "partition/face_layout.hpp"

#include <map>

namespace bora {
namespace {

bool is_left(const RankMesh& mesh, Index cell, const Across& beyond) {
    if (!beyond.has_boundary()) return mesh.numbers[cell] < mesh.numbers[beyond.cell];
    return static_cast<Index>(beyond.boundary) < mesh.boundaries[beyond.boundary].periodic->partner;
}

struct FaceLists {
    std::vector<FaceLayout::Face> inner, interface;
    std::map<Index, std::vector<FaceLayout::Face>> turned;  // by the left cell's boundary
    std::vector<std::vector<FaceLayout::Face>> boundary;
};

// Each face is listed when the lower of its cells' slots is reached, so faces follow the order of the cells.
FaceLists list_faces(const RankMesh& mesh, const CellLayout& cells, std::span<const int> groups, int group_count) {
    FaceLists lists;
    lists.boundary.resize(group_count);
    for (Index slot = 0; slot < cells.own().end; ++slot) {
        const Index cell = cells.cells[slot];
        if (cell == CellLayout::padding) continue;
        const auto face_count = static_cast<std::int16_t>(mesh.across[cell].size());
        for (std::int16_t face = 0; face < face_count; ++face) {
            const Across& beyond = mesh.across[cell][face];
            if (!beyond.has_cell()) {
                lists.boundary[groups[beyond.boundary]].push_back({cell, face});
                continue;
            }
            const Index other_slot = cells.slots[beyond.cell];
            if (other_slot < slot) continue;
            const bool on_left = is_left(mesh, cell, beyond);
            if (other_slot == slot && !on_left) continue;
            const auto left =
                on_left ? FaceLayout::Face{cell, face}
                        : FaceLayout::Face{static_cast<Index>(beyond.cell), static_cast<std::int16_t>(beyond.face)};
            if (beyond.has_boundary() && mesh.boundaries[beyond.boundary].periodic->from_partner.turns()) {
                lists.turned[mesh.across[left.cell][left.face].boundary].push_back(left);
            } else {
                (other_slot < cells.inner.end ? lists.inner : lists.interface).push_back(left);
            }
        }
    }
    return lists;
}

}  // namespace

FaceLayout::FaceLayout(const RankMesh& mesh, const CellLayout& cells, std::span<const int> groups, int group_count,
                       Index block)
    : sides(mesh.across.starts[mesh.first_layer_end]) {
    const FaceLists lists = list_faces(mesh, cells, groups, group_count);
    inner = append(mesh, lists.inner, block);
    interface = append(mesh, lists.interface, block);
    for (const auto& [left_boundary, group] : lists.turned) {
        turned.push_back(
            {append(mesh, group, block, true), mesh.boundaries[left_boundary].periodic->from_partner.turn});
    }
    boundary.first = count_of(faces);
    for (const auto& group : lists.boundary) boundary_groups.push_back(append(mesh, group, block));
    boundary.end = count_of(faces);
}

IndexRange FaceLayout::append(const RankMesh& mesh, std::span<const Face> group, Index block, bool is_turned) {
    const IndexRange range{count_of(faces), count_of(faces) + round_up(count_of(group), block)};
    if (group.empty()) return range;
    const Index right_shift = is_turned ? range.size() : 0;
#pragma omp parallel for
    for (Index i = 0; i < count_of(group); ++i) {
        const Index slot = range.first + i;
        const std::size_t side = mesh.across.starts[group[i].cell] + group[i].face;
        const Across& beyond = mesh.across.values[side];
        sides[side] = 2 * slot;
        if (beyond.has_cell()) sides[mesh.across.starts[beyond.cell] + beyond.face] = 2 * (slot + right_shift) + 1;
    }
    for (int copy = 0; copy < (is_turned ? 2 : 1); ++copy) {
        faces.insert(faces.end(), group.begin(), group.end());
        faces.resize(round_up(count_of(faces), block), {group.back().cell, group.back().face, true});
    }
    return range;
}

}  // namespace bora
