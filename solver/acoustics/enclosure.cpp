#include "solver/acoustics/enclosure.hpp"

#include <set>

namespace bora {
namespace {

bool holds(const NoiseSurface::Box& box, Vec3 point) {
    const auto is_between = [&](int axis) { return box.lower[axis] <= point[axis] && point[axis] <= box.upper[axis]; };
    return is_between(0) && is_between(1) && is_between(2);
}

bool holds(const NoiseSurface::Sphere& sphere, Vec3 point) { return norm(point - sphere.center) <= sphere.radius; }

bool holds(const NoiseSurface::Cone& cone, Vec3 point) {
    const Vec3 axis = cone.to - cone.from;
    const double share = dot(point - cone.from, axis) / dot(axis, axis);
    return share >= 0 && share <= 1 &&
           norm(point - cone.from - share * axis) <= std::lerp(cone.first_radius, cone.last_radius, share);
}

// The cells that cannot be reached from the mesh's outermost boundary without crossing the named faces.
std::vector<double> behind_faces(const Communicator& world, const Mesh& mesh, const NoiseSurface& surface,
                                 std::span<const Vec3> centers, const Case& settings) {
    const auto& names = std::get<NoiseSurface::Names>(surface.shape);
    std::set<std::pair<GlobalIndex, int>> fence;
    for (const Across& face : mesh.tagged_faces) {
        if (std::ranges::count(names, mesh.tags[face.boundary]) > 0)
            fence.emplace(GlobalIndex{face.cell}, static_cast<int>(face.face));
    }
    std::vector<GlobalIndex> front;
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        for (const Across& beyond : mesh.across[cell]) {
            const auto type = beyond.has_boundary() ? settings.boundaries[beyond.boundary].type : BoundaryType::wall;
            if (type == BoundaryType::farfield || type == BoundaryType::nonreflecting)
                front.push_back(mesh.cells.first() + cell);
        }
    }
    std::vector<double> shares(centers.size(), 1);
    while (world.any(!front.empty())) {
        std::vector<GlobalIndex> elsewhere;
        while (!front.empty()) {
            const GlobalIndex cell = front.back();
            front.pop_back();
            if (mesh.cells.rank_of(cell) != world.rank()) {
                elsewhere.push_back(cell);
            } else if (std::exchange(shares[cell - mesh.cells.first()], 0) != 0) {
                for (int face = 0; const Across& beyond : mesh.across[cell - mesh.cells.first()]) {
                    if (!fence.contains({cell, face++}) && beyond.has_cell()) front.push_back(beyond.cell);
                }
            }
        }
        front = world.send_each(std::move(elsewhere), [&](GlobalIndex cell) { return mesh.cells.rank_of(cell); });
    }
    return shares;
}

// Along the stream, or as near to it as the shape has an axis. In still air that is x, or a cone's own direction.
Vec3 downstream(const NoiseSurface& surface, Vec3 stream) {
    if (const auto* cone = std::get_if<NoiseSurface::Cone>(&surface.shape))
        return unit(dot(cone->to - cone->from, stream) < 0 ? cone->from - cone->to : cone->to - cone->from);
    if (stream == Vec3{}) return {1, 0, 0};
    if (!std::holds_alternative<NoiseSurface::Box>(surface.shape)) return unit(stream);
    const int axis = std::ranges::max(std::array{0, 1, 2}, {}, [&](int i) { return std::abs(stream[i]); });
    Vec3 direction;
    direction[axis] = std::copysign(1, stream[axis]);
    return direction;
}

}  // namespace

std::vector<double> enclosed_shares(const Communicator& world, const Mesh& mesh, const Case& settings,
                                    std::span<const Vec3> centers) {
    const NoiseSurface& surface = *settings.acoustics->surface;
    std::vector<double> shares(centers.size());
    std::visit(
        [&]<class Shape>(const Shape& shape) {
            if constexpr (std::is_same_v<Shape, NoiseSurface::Names>) {
                shares = behind_faces(world, mesh, surface, centers, settings);
            } else {
                std::ranges::transform(centers, shares.begin(), [&](Vec3 center) { return holds(shape, center); });
            }
        },
        surface.shape);
    if (surface.cap_count == 1) return shares;

    // A vortex makes false sound at each cap in turn, which cancels in the mean (Shur, Spalart and Strelets 2005).
    const Vec3 direction = downstream(surface, settings.freestream->velocity);
    std::vector ends(2, std::numeric_limits<double>::lowest());
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const double place = dot(centers[i], direction);
        if (shares[i] > 0) ends = {std::max(ends[0], -place), std::max(ends[1], place)};
    }
    ends = world.max(ends);
    if (const double length = ends[0] + ends[1]; length > 0 && surface.cap_length >= length) {
        throw InputError("{}: is only {:.6g} long, and end_caps.length must be less", surface.origin, length);
    }
    const double spacing = surface.cap_length / (surface.cap_count - 1);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const double caps_behind = 1 + std::floor((ends[1] - dot(centers[i], direction)) / spacing + 1e-6);
        if (shares[i] > 0) shares[i] = std::min(caps_behind / surface.cap_count, 1.0);
    }
    return shares;
}

}  // namespace bora
