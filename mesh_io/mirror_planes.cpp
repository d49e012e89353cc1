#include "mesh_io/mirror_planes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "mesh_io/surface.hpp"

namespace bora {
namespace {

constexpr double plane_tolerance = 1e-3;  // radians
constexpr double facet_cosine = 0.9;      // planes that differ by less than 26 degrees are facets of a curve
constexpr std::size_t most_planes = 32;

struct Seed {
    double area = 0;
    MirrorPlane plane;
};

// The largest face has the most exact normal. Ties go to the first in the mesh's order.
Seed largest_face(const Communicator& world, const Surface& surface, const std::vector<Index>& faces) {
    Seed best;
    for (const Index face : faces) {
        const auto& [center, area] = surface.faces[face].geometry;
        if (norm(area) > best.area) best = {norm(area), {surface.faces[face].boundary, center, unit(area)}};
    }
    return std::ranges::max(world.gather(best), {}, &Seed::area);
}

bool are_facets(const MirrorPlane& a, const MirrorPlane& b) {
    return dot(a.normal, b.normal) > facet_cosine && norm(cross(a.normal, b.normal)) > plane_tolerance / 4;
}

}  // namespace

Transform MirrorPlane::reflection() const {
    return {Turn::of([&](Vec3 v) { return v - 2 * dot(v, normal) * normal; }), 2 * dot(point, normal) * normal};
}

double MirrorPlane::misfit(const Polygon& face) const {
    if (dot(face_geometry(face).area, normal) < 0) return std::numeric_limits<double>::max();
    double worst = 0;
    for (const Vec3& corner : face) worst = std::max(worst, std::abs(dot(unit(corner - point), normal)));
    return worst;
}

std::optional<MirrorPlane> find_only_plane(const Communicator& world, const Mesh& mesh, Index boundary) {
    const Surface surface = extract_surface(world, mesh, [&](Index other) { return other == boundary; });
    std::vector<Index> faces(surface.faces.size());
    std::iota(faces.begin(), faces.end(), 0);
    const MirrorPlane plane = largest_face(world, surface, faces).plane;
    const auto is_off = [&](Index face) { return plane.misfit(surface.elements.polygon(face)) >= plane_tolerance; };
    return world.any(std::ranges::any_of(faces, is_off)) ? std::nullopt : std::optional(plane);
}

std::vector<MirrorPlane> find_mirror_planes(const Communicator& world, const Mesh& mesh, Index boundary) {
    const Surface surface = extract_surface(world, mesh, [&](Index other) { return other == boundary; });
    std::vector<Index> left_over(surface.faces.size());
    std::iota(left_over.begin(), left_over.end(), 0);
    std::vector<MirrorPlane> planes;
    for (Seed seed = largest_face(world, surface, left_over); seed.area > 0;
         seed = largest_face(world, surface, left_over)) {
        const MirrorPlane& plane = seed.plane;
        if (planes.size() == most_planes ||
            std::ranges::any_of(planes, [&](const MirrorPlane& other) { return are_facets(plane, other); })) {
            throw InputError("{}: symmetry boundary '{}' is curved near {}; a curved wall without friction is \"slip\"",
                             mesh.name, mesh.boundaries[boundary].name, to_text(plane.point));
        }
        planes.push_back(plane);
        std::erase_if(left_over,
                      [&](Index face) { return plane.misfit(surface.elements.polygon(face)) < plane_tolerance; });
    }
    return planes;
}

}  // namespace bora
