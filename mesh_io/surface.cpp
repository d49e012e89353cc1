#include "mesh_io/surface.hpp"

namespace bora {
namespace {

template <class Wanted>
Surface faces_where(const Communicator& world, const Mesh& mesh, const Wanted& wanted) {
    Surface surface;
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        const auto across = mesh.across[cell];
        for (int face = 0; face < count_of(across); ++face) {
            const auto boundary = static_cast<Index>(across[face].boundary);
            if (!wanted(cell, across[face])) continue;
            surface.faces.push_back({mesh.cells.first() + cell, face, boundary, {}});
            surface.nodes.push_back(corners_of(mesh.shapes[cell], face, mesh.cell_nodes[cell]));
        }
    }
    surface.elements = locate(world, mesh, surface.nodes);
    for (Index face = 0; face < count_of(surface.faces); ++face) {
        surface.faces[face].geometry = face_geometry(surface.elements.polygon(face));
    }
    return surface;
}

}  // namespace

Surface extract_surface(const Communicator& world, const Mesh& mesh,
                        const std::function<bool(Index boundary)>& wanted) {
    return faces_where(world, mesh, [&](Index, const Across& beyond) {
        return beyond.has_boundary() && wanted(static_cast<Index>(beyond.boundary));
    });
}

Surface extract_faces(const Communicator& world, const Mesh& mesh,
                      const std::function<bool(Index cell, const Across& beyond)>& wanted) {
    return faces_where(world, mesh, wanted);
}

}  // namespace bora
