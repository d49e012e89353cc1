#include "solver/sampling/plane_cut.hpp"

#include "mesh_io/cell_faces.hpp"

namespace bora {
namespace {

// Where the plane meets an edge. At a node, both ends are that node.
struct Crossing {
    std::array<GlobalIndex, 2> edge;
    Vec3 point;
    GlobalIndex number = 0;
};

void keep_distinct(std::vector<Crossing>& crossings) {
    std::ranges::sort(crossings, {}, &Crossing::edge);
    const auto is_same = [](const Crossing& a, const Crossing& b) { return a.edge == b.edge; };
    crossings.erase(std::unique(crossings.begin(), crossings.end(), is_same), crossings.end());
}

// A node on the plane counts as in front of it.
std::vector<Crossing> cross_cell(const Mesh& mesh, const Elements& elements, std::span<const double> heights,
                                 Index cell) {
    const auto nodes = elements.nodes[cell];
    const auto numbers = mesh.cell_nodes[cell];
    const auto is_behind = [&](Index node) { return heights[node] < 0; };
    if (std::ranges::all_of(nodes, is_behind) || std::ranges::none_of(nodes, is_behind)) return {};
    std::vector<Crossing> crossings;
    for (int face = 0; face < count_of(mesh.across[cell]); ++face) {
        std::vector<int> ring;
        for_corner_places(mesh.shapes[cell], face, nodes, [&](int place) { ring.push_back(place); });
        for (std::size_t i = 0; i < ring.size(); ++i) {
            int behind = ring[i];
            int ahead = ring[(i + 1) % ring.size()];
            if (is_behind(nodes[behind]) == is_behind(nodes[ahead])) continue;
            if (is_behind(nodes[ahead])) std::swap(behind, ahead);
            const double share = heights[nodes[ahead]] / (heights[nodes[ahead]] - heights[nodes[behind]]);
            const Vec3 from = elements.points[nodes[ahead]];
            crossings.push_back({{numbers[ahead], numbers[share == 0 ? ahead : behind]},
                                 from + share * (elements.points[nodes[behind]] - from)});
        }
    }
    keep_distinct(crossings);
    return crossings;
}

// Anticlockwise about the normal. In 2D, leaves the two ends.
void put_in_order(std::vector<Crossing>& corners, Vec3 normal, int dimension) {
    if (dimension == 2) {
        std::ranges::sort(corners, {}, [&](const Crossing& corner) { return cross(normal, corner.point).z; });
        corners.erase(corners.begin() + 1, corners.end() - 1);
        return;
    }
    Vec3 middle;
    for (const Crossing& corner : corners) middle += corner.point / count_of(corners);
    const Vec3 first = corners.front().point - middle;
    const Vec3 second = cross(normal, first);
    std::ranges::sort(corners, {}, [&](const Crossing& corner) {
        return std::atan2(dot(corner.point - middle, second), dot(corner.point - middle, first));
    });
}

// Neighbours share their points, whatever ranks they are on.
OwnedGrid join_corners(const Communicator& world, const Mesh& mesh, const Ragged<Crossing>& corners) {
    const auto holder = [&](const Crossing& crossing) { return mesh.nodes.rank_of(crossing.edge[0]); };
    std::vector<Crossing> held = world.send_each(corners.values, holder);
    keep_distinct(held);
    const GlobalIndex first = world.sum_of_lower_ranks(count_of(held));
    const auto numbered = world.ask<Crossing>(corners.values, holder, [&](Crossing crossing) {
        crossing.number = first + (std::ranges::lower_bound(held, crossing.edge, {}, &Crossing::edge) - held.begin());
        return crossing;
    });
    OwnedGrid grid{{}, {corners.starts, {}}};
    for (const Crossing& crossing : held) grid.points.push_back(crossing.point);
    for (const Crossing& crossing : numbered) grid.cells.values.push_back(crossing.number);
    return grid;
}

}  // namespace

PlaneCut cut_mesh(const Communicator& world, const Mesh& mesh, const PlaneSlice& plane) {
    constexpr double round_off = 1e-11;
    const Elements elements = locate(world, mesh, mesh.cell_nodes);
    double reach = 0;
    for (const Vec3& point : mesh.points) reach = std::max(reach, norm(point));
    const double tolerance = round_off * world.max(reach);
    for (const Vec3 normal : {unit(plane.normal), -unit(plane.normal)}) {
        std::vector<double> heights;
        for (const Vec3& point : elements.points) {
            const double height = dot(point - plane.point, normal);
            heights.push_back(std::abs(height) < tolerance ? 0 : height);
        }
        PlaneCut cut;
        Ragged<Crossing> all_corners;
        for (Index cell = 0; cell < count_of(mesh.shapes); ++cell) {
            std::vector<Crossing> corners = cross_cell(mesh, elements, heights, cell);
            if (count_of(corners) < mesh.dimension) continue;
            put_in_order(corners, unit(plane.normal), mesh.dimension);
            all_corners.push_back(corners);
            Polygon polygon;
            for (const Crossing& corner : corners) polygon.push_back(corner.point);
            cut.centers.push_back(
                {mesh.cells.first() + cell,
                 face_geometry(polygon).center - elements.cell_geometry(cell, mesh.shapes[cell]).center});
        }
        if (!world.any(!cut.centers.empty())) continue;
        cut.grid = join_corners(world, mesh, all_corners);
        return cut;
    }
    throw InputError("{}: the plane through {} misses the mesh", plane.origin, to_text(plane.point));
}

}  // namespace bora
