#include "mesh_io/formats/face_list.hpp"

#include "mesh_io/polyhedra.hpp"

namespace bora {

void FaceList::add(std::span<const GlobalIndex> corners, GlobalIndex inner, GlobalIndex outer) {
    const auto add_side = [&](GlobalIndex cell, auto first, auto end) {
        if (cell == no_cell) return;
        std::vector<GlobalIndex>& row = by_rank_[cells_.rank_of(cell)];
        row.insert(row.end(), {cell, end - first});
        row.insert(row.end(), first, end);
    };
    add_side(inner, corners.begin(), corners.end());
    add_side(outer, corners.rbegin(), corners.rend());
}

void FaceList::add_cells_to(MeshFile& mesh, const std::string& source, Faceless faceless) {
    Ragged<GlobalIndex> outgoing;
    for (std::vector<GlobalIndex>& row : by_rank_) outgoing.push_back(std::exchange(row, {}));
    const std::vector<GlobalIndex> sides = world_.exchange(std::move(outgoing)).values;
    std::vector<std::size_t> starts;
    for (std::size_t start = 0; start < sides.size(); start += 2 + sides[start + 1]) starts.push_back(start);
    const auto by_cell = group_into_rows(
        cells_.own_count(), starts.size(), [&](std::size_t i) { return sides[starts[i]] - cells_.first(); },
        [&](std::size_t i) { return starts[i]; });

    Ragged<GlobalIndex> faces;
    for (Index cell = 0; cell < cells_.own_count(); ++cell) {
        if (by_cell[cell].empty() && faceless == Faceless::drop) continue;
        faces.starts.resize(1);
        faces.values.clear();
        for (const std::size_t start : by_cell[cell])
            faces.push_back(std::span(sides).subspan(start + 2, sides[start + 1]));
        if (const char* fault = append_cell(mesh.dimension, faces, mesh.shapes, mesh.cell_nodes)) {
            throw InputError("{}: cell {}, counted from 1: {}", source, cells_.first() + cell + 1, fault);
        }
    }
}

void add_sided_face(MeshFile& mesh, Index boundary, std::span<const GlobalIndex> corners) {
    const Corners<GlobalIndex> face = without_repeats(corners);
    if (face.size < mesh.dimension) return;
    mesh.face_boundaries.push_back(boundary);
    mesh.face_nodes.push_back(face);
}

}  // namespace bora
