#include "partition/cell_search.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

#include "mesh_io/point_matching.hpp"

namespace bora {
namespace {

constexpr double round_off = 1e-10;

bool is_better(const CellHit& a, const CellHit& b) { return std::tie(a.excess, a.cell) < std::tie(b.excess, b.cell); }

double radius_of(const RankMesh& mesh, Index cell) {
    double radius = 0;
    for (const Index node : mesh.elements.nodes[cell]) {
        radius = std::max(radius, norm(mesh.elements.points[node] - mesh.geometry[cell].center));
    }
    return radius;
}

CellHit try_cell(const RankMesh& mesh, Index cell, double radius, Vec3 point) {
    const Vec3 offset = point - mesh.geometry[cell].center;
    double distance = norm(offset) - radius;  // beyond a sharp corner, the faces' planes understate it
    for (int face = 0; face < count_of(mesh.across[cell]); ++face) {
        const auto [center, area] = face_geometry(mesh.face(cell, face));
        distance = std::max(distance, dot(point - center, unit(area)));
    }
    return {mesh.numbers[cell], offset, distance < round_off * radius ? 0 : distance / radius};
}

}  // namespace

std::vector<CellHit> find_cells(const Communicator& world, const RankMesh& mesh, std::span<const Vec3> points) {
    std::vector<CellHit> hits(points.size(), {-1, {}, std::numeric_limits<double>::infinity()});
    if (points.empty()) return hits;

    // Sorted along a skew line, so that each cell tries only the points in a thin slab.
    const auto height_of = [&](Index point) { return skew_height(points[point]); };
    std::vector<Index> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, height_of);

    for (Index cell = 0; cell < mesh.own_end; ++cell) {
        const Vec3 center = mesh.geometry[cell].center;
        const double radius = radius_of(mesh, cell);
        auto point = std::ranges::lower_bound(order, skew_height(center) - 2 * radius, {}, height_of);
        for (; point != order.end() && height_of(*point) <= skew_height(center) + 2 * radius; ++point) {
            if (norm(points[*point] - center) > 2 * radius) continue;
            hits[*point] = std::min(hits[*point], try_cell(mesh, cell, radius, points[*point]), is_better);
        }
    }
    struct Found {
        std::size_t point;
        CellHit hit;
    };
    std::vector<Found> own;
    for (std::size_t point = 0; point < hits.size(); ++point) {
        if (hits[point].cell >= 0) own.push_back({point, hits[point]});
    }
    for (const auto& [point, hit] : world.gather_rows<Found>(own).values)
        hits[point] = std::min(hits[point], hit, is_better);
    return hits;
}

}  // namespace bora
