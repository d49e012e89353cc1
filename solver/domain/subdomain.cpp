#include "solver/domain/subdomain.hpp"

#include "solver/domain/sliced_rows.hpp"

namespace bora {

Subdomain::Subdomain(Device& owner, const RankMesh& mesh, const Stencils& all_stencils, const CellLayout& cell_layout,
                     const FaceLayout& face_layout, HaloPlan plan)
    : device(owner), dimension(mesh.dimension), cells(cell_layout), faces(face_layout), halo(std::move(plan)) {
    describe_cells(mesh, cell_layout);
    describe_stencils(all_stencils, cell_layout);
    describe_images(cell_layout);
    describe_faces(mesh, cell_layout, face_layout);
    describe_sides(mesh, cell_layout, face_layout);
}

void Subdomain::describe_cells(const RankMesh& mesh, const CellLayout& layout) {
    const Index count = cells.own().end;
    numbers.resize(count);
    centers.resize(count);
    volumes = {device, numbers.size()};
    const auto volume = volumes.overwrite();
    for (Index slot = 0; slot < count; ++slot) {
        const Index cell = layout.cells[slot];
        const bool is_real = cell != CellLayout::padding;
        own_count += is_real ? 1 : 0;
        numbers[slot] = is_real ? mesh.numbers[cell] : -1;
        centers[slot] = is_real ? mesh.geometry[cell].center : centers[slot - 1];
        volume[slot] = is_real ? mesh.geometry[cell].volume : 0;
    }
}

// A short row is padded with the cell itself, at no weight.
void Subdomain::describe_stencils(const Stencils& all_stencils, const CellLayout& layout) {
    const auto starts =
        block_starts(layout, cells.near_halo.end, [&](Index cell) { return all_stencils[cell].size(); });
    stencils = {{device, starts}, {device, static_cast<std::size_t>(starts.back())}};
    weights = {device, 3 * stencils.entries.size()};
    const auto members = stencils.entries.overwrite();
    const auto weight = weights.overwrite();
    for_each_entry(starts, [&](Index slot, std::size_t position, Index entry) {
        const Index cell = layout.cells[slot];
        const bool is_real = cell != CellLayout::padding && position < all_stencils[cell].size();
        const StencilMember member = is_real ? all_stencils[cell][position] : StencilMember{};
        members[entry] = is_real ? layout.slot_of(member) : slot;
        for (int axis = 0; axis < 3; ++axis) weight[packed_position(entry, 3, axis)] = member.weight[axis];
    });
}

void Subdomain::describe_images(const CellLayout& layout) {
    image_sources = {device, layout.images.size()};
    image_turns = {device, 9 * layout.images.size()};
    const auto sources = image_sources.overwrite();
    const auto turns = image_turns.overwrite();
    for (Index image = 0; image < count_of(layout.images); ++image) {
        sources[image] = layout.images[image].source;
        for (int row = 0; row < 3; ++row) put_vector(turns, image, 9, 3 * row, layout.images[image].turn.rows[row]);
    }
}

void Subdomain::describe_faces(const RankMesh& mesh, const CellLayout& cell_layout, const FaceLayout& layout) {
    face_cells = {device, 2 * layout.faces.size()};
    face_offsets = {device, 6 * layout.faces.size()};
    face_areas = {device, 3 * layout.faces.size()};
    boundary_faces.resize(faces.boundary.size());
    const auto slots = face_cells.overwrite();
    const auto offsets = face_offsets.overwrite();
    const auto areas = face_areas.overwrite();
#pragma omp parallel for
    for (Index i = 0; i < count_of(layout.faces); ++i) {
        const auto [left, face, is_padding] = layout.faces[i];
        const Across& beyond = mesh.across[left][face];
        const Index right = beyond.has_cell() ? static_cast<Index>(beyond.cell) : left;
        const FaceGeometry geometry = face_geometry(mesh.face(left, face));
        const bool is_periodic = beyond.has_cell() && beyond.has_boundary();
        const Vec3 right_center = is_periodic ? face_geometry(mesh.face(right, beyond.face)).center : geometry.center;
        const Vec3 left_offset = geometry.center - mesh.geometry[left].center;

        slots[packed_position(i, 2, 0)] = cell_layout.slots[left];
        slots[packed_position(i, 2, 1)] = cell_layout.slots[right];
        std::array vectors{left_offset, right_center - mesh.geometry[right].center, geometry.area};
        for (const auto& [range, right_to_left] : faces.turned) {  // each copy of a face is all in one frame
            if (i < range.first || i >= range.end + range.size()) continue;
            vectors[1] = right_to_left(vectors[1]);
            if (i >= range.end) std::ranges::transform(vectors, vectors.begin(), right_to_left.inverse());
        }
        put_vector(offsets, i, 6, 0, vectors[0]);
        put_vector(offsets, i, 6, 3, vectors[1]);
        put_vector(areas, i, 3, 0, vectors[2]);
        if (i < faces.boundary.first) continue;
        boundary_faces[i - faces.boundary.first] = {is_padding ? -1 : mesh.numbers[left],
                                                    face,
                                                    static_cast<Index>(beyond.boundary),
                                                    geometry,
                                                    std::abs(dot(left_offset, unit(geometry.area))),
                                                    mesh.geometry[left].volume / norm(geometry.area)};
    }
}

void Subdomain::describe_sides(const RankMesh& mesh, const CellLayout& cell_layout, const FaceLayout& layout) {
    const auto starts =
        block_starts(cell_layout, cells.own().end, [&](Index cell) { return mesh.across[cell].size(); });
    sides = {{device, starts}, {device, static_cast<std::size_t>(starts.back())}};
    const auto entries = sides.entries.overwrite();
    for_each_entry(starts, [&](Index slot, std::size_t face, Index entry) {
        const Index cell = cell_layout.cells[slot];
        const bool is_real = cell != CellLayout::padding && face < mesh.across[cell].size();
        entries[entry] = is_real ? layout.sides[mesh.across.starts[cell] + face] : 2 * (face_records() - 1);
    });
}

}  // namespace bora
