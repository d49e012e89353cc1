#include "partition/cell_layout.hpp"

#include <algorithm>

namespace bora {
namespace {

GlobalIndex key_of(const StencilMember& member) { return (GlobalIndex{member.turns} << 32) + member.cell; }

enum class Role : std::uint8_t { inner, interface, near_halo, far_halo, absent };

std::vector<Role> cast_roles(const RankMesh& mesh, const Stencils& stencils, std::span<const int> devices, int device) {
    std::vector<Role> roles(mesh.numbers.size(), Role::absent);
    const auto is_own = [&](Index cell) { return cell < mesh.own_end && devices[cell] == device; };
#pragma omp parallel for
    for (Index cell = 0; cell < mesh.own_end; ++cell) {
        if (!is_own(cell)) continue;
        roles[cell] = std::ranges::all_of(stencils[cell], is_own, &StencilMember::cell) ? Role::inner : Role::interface;
    }
    for (Index cell = 0; cell < mesh.own_end; ++cell) {
        if (roles[cell] != Role::interface) continue;
        for (const Across& beyond : mesh.across[cell]) {
            if (beyond.has_cell()) roles[beyond.cell] = std::min(roles[beyond.cell], Role::near_halo);
        }
    }
    for (Index cell = 0; cell < mesh.first_layer_end; ++cell) {
        if (roles[cell] != Role::interface && roles[cell] != Role::near_halo) continue;
        for (const auto& member : stencils[cell]) roles[member.cell] = std::min(roles[member.cell], Role::far_halo);
    }
    return roles;
}

}  // namespace

CellLayout::CellLayout(const RankMesh& mesh, const Stencils& stencils, std::span<const int> devices, int device,
                       Index block)
    : slots(mesh.numbers.size(), padding) {
    const std::vector<Role> roles = cast_roles(mesh, stencils, devices, device);
    const auto by_role = group_into_rows(
        static_cast<std::size_t>(Role::absent) + 1, roles.size(),
        [&](std::size_t cell) { return static_cast<std::size_t>(roles[cell]); },
        [](std::size_t cell) { return static_cast<Index>(cell); });
    const auto append = [&](Role role) { return append_cells(mesh, by_role[static_cast<std::size_t>(role)], block); };
    inner = append(Role::inner);
    interface = append(Role::interface);
    near_halo = append(Role::near_halo);
    far_halo = append(Role::far_halo);

    std::vector<StencilMember> of_own_cells;
    std::vector<StencilMember> of_halo_cells;
    for (Index slot = 0; slot < near_halo.end; ++slot) {
        if (cells[slot] == padding) continue;
        for (const StencilMember& member : stencils[cells[slot]]) {
            if (member.is_image()) (slots[member.cell] < own().end ? of_own_cells : of_halo_cells).push_back(member);
        }
    }
    own_images = append_images(stencils, of_own_cells, block);
    halo_images = append_images(stencils, of_halo_cells, block);
}

Index CellLayout::image_slot_of(const StencilMember& member) const { return image_slots_.at(key_of(member)); }

// Cells of one shape go together, so that the lanes of a block have the same number of faces.
IndexRange CellLayout::append_cells(const RankMesh& mesh, std::span<const Index> group, Index block) {
    const Index first = count_of(cells);
    const auto by_shape = group_into_rows(
        shape_table.size(), group.size(),
        [&](std::size_t i) { return static_cast<std::size_t>(mesh.shapes[group[i]]); },
        [&](std::size_t i) { return group[i]; });
    cells.insert(cells.end(), by_shape.values.begin(), by_shape.values.end());
    for (Index slot = first; slot < count_of(cells); ++slot) slots[cells[slot]] = slot;
    cells.resize(round_up(count_of(cells), block), padding);
    return {first, count_of(cells)};
}

IndexRange CellLayout::append_images(const Stencils& stencils, std::span<const StencilMember> group, Index block) {
    const Index first = count_of(images);
    for (const StencilMember& member : group) {
        if (image_slots_.try_emplace(key_of(member), images_start() + count_of(images)).second) {
            images.push_back({slots[member.cell], stencils.turn_of(member)});
        }
    }
    while (count_of(images) % block != 0) images.push_back(images.back());
    return {first, count_of(images)};
}

}  // namespace bora
