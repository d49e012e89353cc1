#include "partition/mesh_quality.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace bora {
namespace {

using Worst = MeshQuality::Worst;

constexpr std::size_t listed_cells = 3;
constexpr double huge = std::numeric_limits<double>::max();

class Tally {
public:
    void add(const Worst& cell) {
        sum_ += cell.value;
        keep(cell);
    }

    MeshQuality::Measure of_all(const Communicator& world, GlobalIndex cells) {
        for (const Worst& cell : world.gather_rows<Worst>(std::exchange(worst_, {})).values) keep(cell);
        return {worst_, world.sum(std::span(&sum_, 1))[0] / static_cast<double>(cells)};
    }

private:
    void keep(const Worst& cell) {
        const auto is_worse = [](const Worst& a, const Worst& b) {
            return std::tie(b.value, a.cell) < std::tie(a.value, b.cell);
        };
        if (worst_.size() == listed_cells && !is_worse(cell, worst_.back())) return;
        worst_.insert(std::ranges::upper_bound(worst_, cell, is_worse), cell);
        worst_.resize(std::min(worst_.size(), listed_cells));
    }

    std::vector<Worst> worst_;
    PreciseSum sum_;
};

class BoundaryTally {
public:
    void add(const Polygon& corners, Vec3 area, double depth) {
        sums_[0] += 1;
        sums_[1] += norm(area);
        sums_[2] += norm(area) * depth;
        highest_[6] = std::max(highest_[6], depth);
        for (int axis = 0; axis < 3; ++axis) {
            sums_[3 + axis] += area[axis];
            sums_[6 + axis] += std::abs(area[axis]);
            for (const Vec3& corner : corners) {
                highest_[axis] = std::max(highest_[axis], -corner[axis]);
                highest_[3 + axis] = std::max(highest_[3 + axis], corner[axis]);
            }
        }
    }

    [[nodiscard]] MeshQuality::Boundary of_all(const Communicator& world) const {
        const std::vector<double> sum = world.sum(sums_);
        const std::vector<double> highest = world.max(highest_);
        const auto from = [](const double* first) { return Vec3{first[0], first[1], first[2]}; };
        return {std::llround(sum[0]), sum[1],          from(&sum[3]), from(&sum[6]), -from(highest.data()),
                from(&highest[3]),    sum[2] / sum[1], highest[6]};
    }

private:
    std::array<PreciseSum, 9> sums_;
    std::vector<double> highest_ = std::vector(7, -huge);
};

double skewness_of(const Polygon& corners, const FaceGeometry& face, Vec3 from, Vec3 line) {
    const Vec3 miss = from + dot(face.center - from, face.area) / dot(line, face.area) * line - face.center;
    double reach = 0.2 * norm(line) * norm(miss);  // as in OpenFOAM, so that a tiny face does not count for much
    for (const Vec3& corner : corners) reach = std::max(reach, std::abs(dot(corner - face.center, miss)));
    return reach > 0 && norm(miss) > 1e-9 * norm(corners[0] - face.center) ? dot(miss, miss) / reach : 0;
}

}  // namespace

MeshQuality measure_quality(const Communicator& world, const RankMesh& mesh) {
    MeshQuality quality;
    PreciseSum volume;
    std::vector<BoundaryTally> boundaries(mesh.boundaries.size());
    Tally angles, skews, aspects, growths;
    for (Index cell = 0; cell < mesh.own_end; ++cell) {
        const auto [center, size] = mesh.geometry[cell];
        volume += size;
        ++quality.shape_counts[static_cast<std::size_t>(mesh.shapes[cell])];
        double nearest = huge, furthest = 0, angle = 0, skew = 0, growth = 1;
        for (int face = 0; face < count_of(mesh.across[cell]); ++face) {
            const Polygon corners = mesh.face(cell, face);
            const FaceGeometry geometry = face_geometry(corners);
            const double depth = std::abs(dot(geometry.center - center, unit(geometry.area)));
            nearest = std::min(nearest, depth);
            furthest = std::max(furthest, norm(geometry.center - center));
            const Across& beyond = mesh.across[cell][face];
            if (beyond.has_boundary()) {
                boundaries[beyond.boundary].add(corners, geometry.area, depth);
                continue;
            }
            const CellGeometry& other = mesh.geometry[beyond.cell];
            const Vec3 line = other.center - center;
            angle = std::max(angle, std::atan2(norm(cross(line, geometry.area)), dot(line, geometry.area)));
            skew = std::max(skew, skewness_of(corners, geometry, center, line));
            growth = std::max({growth, size / other.volume, other.volume / size});
        }
        angles.add({angle * 180 / std::numbers::pi, mesh.numbers[cell], center});
        skews.add({skew, mesh.numbers[cell], center});
        aspects.add({furthest / nearest, mesh.numbers[cell], center});
        growths.add({growth, mesh.numbers[cell], center});
    }

    quality.volume = world.sum(std::span(&volume, 1))[0];
    for (GlobalIndex& count : quality.shape_counts) count = world.sum(count);
    for (const BoundaryTally& boundary : boundaries) quality.boundaries.push_back(boundary.of_all(world));
    const GlobalIndex cells = world.sum(GlobalIndex{mesh.own_end});
    quality.non_orthogonality = angles.of_all(world, cells);
    quality.skewness = skews.of_all(world, cells);
    quality.aspect_ratio = aspects.of_all(world, cells);
    quality.volume_ratio = growths.of_all(world, cells);
    return quality;
}

}  // namespace bora
