#include "solver/compressible/radiation.hpp"

#include "mesh_io/mirror_planes.hpp"
#include "mesh_io/surface.hpp"

namespace bora {
namespace {

constexpr double negligible_opening = 1e-3;

class Centroid {
public:
    void add(Vec3 place, double weight) {
        for (int axis = 0; axis < 3; ++axis) sums_[axis] += weight * place[axis];
        sums_[3] += weight;
    }

    [[nodiscard]] std::optional<Vec3> of_all_ranks(const Communicator& world) const {
        const std::vector<double> all = world.sum(sums_);
        return all[3] > 0 ? std::optional(Vec3{all[0], all[1], all[2]} / all[3]) : std::nullopt;
    }

private:
    std::array<PreciseSum, 4> sums_;
};

// The middle of the sources, or else of the walls, or else of the fluid.
Vec3 find_center(const Communicator& world, const Mesh& mesh, const Case& settings) {
    const Elements cells = locate(world, mesh, mesh.cell_nodes);
    std::vector<Vec3> centers;
    std::vector<double> volumes;
    Centroid of_sources, of_walls, of_fluid;
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        const auto [center, volume] = cells.cell_geometry(cell, mesh.shapes[cell]);
        centers.push_back(center);
        volumes.push_back(volume);
        of_fluid.add(center, volume);
    }
    for (const Source& source : settings.sources) {
        for (const Formula& part : {source.mass, source.force[0], source.force[1], source.force[2], source.heat}) {
            const std::vector<double> rates = part.evaluate(centers, 0);
            for (std::size_t i = 0; i < rates.size(); ++i) of_sources.add(centers[i], volumes[i] * std::abs(rates[i]));
        }
    }
    const auto is_wall = [&](Index boundary) {
        const BoundaryType type = settings.boundaries[boundary].type;
        return type == BoundaryType::wall || type == BoundaryType::slip;
    };
    for (const Surface::Face& face : extract_surface(world, mesh, is_wall).faces)
        of_walls.add(face.geometry.center, norm(face.geometry.area));

    Vec3 center =
        of_sources.of_all_ranks(world).value_or(of_walls.of_all_ranks(world).value_or(*of_fluid.of_all_ranks(world)));
    for (Index boundary = 0; boundary < count_of(settings.boundaries); ++boundary) {
        if (settings.boundaries[boundary].type != BoundaryType::symmetry) continue;
        for (const MirrorPlane& plane : find_mirror_planes(world, mesh, boundary))
            center = 0.5 * (center + plane.reflection()(center));
    }
    return center;
}

// Sound spreads in the directions that the open boundaries face: in one in a duct, and in two around a periodic span.
// Their number is the rank of the sum of n n'.
Radiation find_spreading(const Communicator& world, const Mesh& mesh, const Case& settings) {
    const auto is_open = [&](Index boundary) {
        const BoundaryType type = settings.boundaries[boundary].type;
        return type == BoundaryType::nonreflecting || type == BoundaryType::farfield;
    };
    std::array<PreciseSum, 9> own;
    for (const Surface::Face& face : extract_surface(world, mesh, is_open).faces) {
        for (int i = 0; i < 9; ++i) own[i] += face.geometry.area[i / 3] * unit(face.geometry.area)[i % 3];
    }
    const std::vector<double> m = world.sum(own);
    const auto row = [&](int i) { return Vec3{m[3 * i], m[3 * i + 1], m[3 * i + 2]} / (m[0] + m[4] + m[8]); };
    const std::array cofactors{cross(row(1), row(2)), cross(row(2), row(0)), cross(row(0), row(1))};
    const double minors = cofactors[0].x + cofactors[1].y + cofactors[2].z;
    if (minors < negligible_opening) return {.dimensions = 1, .axis = {0, 0, 1}};
    const bool is_flat = dot(row(0), cofactors[0]) < negligible_opening * minors;
    return {.dimensions = is_flat ? 2 : 3, .axis = unit(std::ranges::max(cofactors, {}, norm))};
}

}  // namespace

void aim_nonreflecting_boundaries(const Communicator& world, const Mesh& mesh, Case& settings) {
    if (std::ranges::count(settings.boundaries, BoundaryType::nonreflecting, &Boundary::type) == 0) return;
    const Vec3 center = find_center(world, mesh, settings);
    const Radiation found = find_spreading(world, mesh, settings);
    for (Boundary& boundary : settings.boundaries) {
        const Radiation& given = boundary.radiation;
        boundary.radiation = {given.center.value_or(center), given.dimensions > 0 ? given.dimensions : found.dimensions,
                              found.axis};
    }
}

Ray ray_through(const Radiation& radiation, const FaceGeometry& face, double width, Vec3 mach) {
    constexpr double least_spreading = 0.125;  // holds a duct's mean pressure (Poinsot and Lele 1992)
    constexpr double inflow_hold = 0.125;
    const Vec3 n = unit(face.area);
    Vec3 reach = face.center - *radiation.center;
    if (radiation.dimensions == 2) reach = reach - dot(reach, radiation.axis) * radiation.axis;
    if (radiation.dimensions == 1) reach = dot(reach, n) * n;
    const double distance = std::max(norm(reach), 4 * width);
    const Vec3 ray = dot(reach, n) > 0 ? unit(reach) : n;
    const double speed = dot(mach, ray) + std::sqrt(std::max(1 - dot(cross(mach, ray), cross(mach, ray)), 0.0));
    return {.front = radiation.dimensions == 1 ? n : unit(speed * ray - mach),
            .spreading = std::max(0.5 * (radiation.dimensions - 1) * speed, least_spreading) / distance,
            .inflow_hold = dot(mach, n) < 1e-6 ? inflow_hold / distance : 0};
}

}  // namespace bora
