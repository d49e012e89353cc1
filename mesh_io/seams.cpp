#include "mesh_io/seams.hpp"

#include <algorithm>
#include <limits>

#include "mesh_io/point_matching.hpp"
#include "mesh_io/surface.hpp"

namespace bora {
namespace {

constexpr double seam_tolerance = 0.1;  // of the least distance between two corners of the cell

struct Corner {
    GlobalIndex node;
    Vec3 position;
};

std::vector<double> reaches_of(const Communicator& world, const Mesh& mesh, const Surface& surface) {
    Ragged<GlobalIndex> nodes;
    for (const Surface::Face& face : surface.faces) nodes.push_back(mesh.cell_nodes[face.cell - mesh.cells.first()]);
    const Elements cells = locate(world, mesh, nodes);
    std::vector<double> reaches(nodes.size(), std::numeric_limits<double>::max());
    for (std::size_t cell = 0; cell < nodes.size(); ++cell) {
        for (const Index a : cells.nodes[cell]) {
            for (const Index b : cells.nodes[cell]) {
                if (a < b)
                    reaches[cell] = std::min(reaches[cell], seam_tolerance * norm(cells.points[a] - cells.points[b]));
            }
        }
    }
    return reaches;
}

void pair_corners(std::span<const Corner> face, std::span<const Corner> other, double reach,
                  std::vector<GlobalIndex>& pairs) {
    if (face.size() != other.size()) return;
    const std::size_t before = pairs.size();
    for (const Corner& corner : face) {
        const auto twin =
            std::ranges::find_if(other, [&](const Corner& it) { return norm(it.position - corner.position) <= reach; });
        if (twin == other.end()) return pairs.resize(before);
        pairs.insert(pairs.end(), {corner.node, twin->node});
    }
}

}  // namespace

std::vector<GlobalIndex> find_seams(const Communicator& world, const Mesh& mesh,
                                    const std::vector<std::string>& names) {
    if (names.empty()) return {};
    std::vector<bool> is_open;
    for (const MeshBoundary& boundary : mesh.boundaries)
        is_open.push_back(std::ranges::count(names, boundary.name) > 0);
    const Surface surface = extract_surface(world, mesh, [&](Index boundary) -> bool { return is_open[boundary]; });
    const std::vector<double> reaches = reaches_of(world, mesh, surface);
    const Distribution numbers(world, count_of(surface.faces));

    Ragged<Corner> faces;
    std::vector<Landmark> middles(surface.faces.size());
    for (Index i = 0; i < count_of(middles); ++i) {
        const Polygon corners = surface.elements.polygon(i);
        for (int corner = 0; corner < corners.size; ++corner) {
            faces.values.push_back({surface.nodes[i][corner], corners[corner]});
        }
        faces.end_row();
        middles[i] = {numbers.first() + i, mean(corners), reaches[i]};
    }
    const std::vector<Landmark> partners = match_points(world, middles, middles, OwnNumber::excluded);

    std::vector<GlobalIndex> wanted(faces.size());
    for (Index i = 0; i < count_of(faces); ++i)
        wanted[i] = partners[i].number < 0 ? middles[i].number : partners[i].number;
    const Ragged<Corner> others = RemoteItems(world, numbers, wanted).fetch(faces);
    std::vector<GlobalIndex> pairs;
    for (Index i = 0; i < count_of(faces); ++i) {
        if (partners[i].number >= 0) pair_corners(faces[i], others[i], std::min(reaches[i], partners[i].reach), pairs);
    }
    return pairs;
}

}  // namespace bora
