#include "partition/least_squares.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>

#include "support/outer_sum.hpp"

namespace bora {
namespace {

constexpr double well_spread = 0.05;    // the determinant, over that of an isotropic stencil
constexpr double least_reach = 0.3;     // the stencil's extent, over the cell's
constexpr double least_distance = 0.5;  // of a member as it is weighted, over that of the furthest corner

double extent(std::span<const Vec3> points, Vec3 direction) {
    double furthest = 0;
    for (const Vec3& point : points) furthest = std::max(furthest, std::abs(dot(point, direction)));
    return furthest;
}

Vec3 from_eigen(const Eigen::Vector3d& v) { return {v.x(), v.y(), v.z()}; }

// Eigen's own products would pass each vector through memory, which made them most of a stencil's cost.
Vec3 applied(const Eigen::Matrix3d& m, Vec3 v) {
    const auto row = [&](int i) { return m(i, 0) * v.x + m(i, 1) * v.y + m(i, 2) * v.z; };
    return {row(0), row(1), row(2)};
}

Eigen::Matrix3d matrix_of(const OuterSum& sum) {
    const auto [x, y, z] = sum.rows();
    return (Eigen::Matrix3d() << x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z).finished();
}

Eigen::Matrix3d spread_of(std::span<const Vec3> points) {
    OuterSum sum;
    for (const Vec3& point : points) sum.add(1, point);
    return matrix_of(sum);
}

// The linear map after which the spread is the identity.
Eigen::Matrix3d rounding_map(int dimension, Eigen::Matrix3d spread) {
    if (dimension == 2) spread(2, 2) = 1;
    spread.diagonal() *= 1 + 1e-14;  // round-off must not leave it indefinite
    return Eigen::Matrix3d(spread.llt().matrixL()).inverse();
}

// The inverse over the directions that the stencil resolves. Returns how many those are.
int invert_where_resolved(const Eigen::Matrix3d& moments, const Eigen::Matrix3d& to_frame,
                          std::span<const Vec3> offsets, std::span<const Vec3> corners, Eigen::Matrix3d& inverse) {
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes(moments);
    int resolved = 0;
    inverse.setZero();
    for (int axis = 0; axis < 3; ++axis) {
        const Eigen::Vector3d direction = axes.eigenvectors().col(axis);
        const Vec3 gauge = from_eigen(to_frame.transpose() * direction);
        if (extent(offsets, gauge) <= least_reach * extent(corners, gauge)) continue;
        inverse += direction * direction.transpose() / axes.eigenvalues()[axis];
        ++resolved;
    }
    return resolved;
}

}  // namespace

bool fit_gradient(int dimension, std::span<const Vec3> offsets, std::span<const Vec3> corners,
                  std::span<Vec3> weights) {
    const Eigen::Matrix3d to_frame = rounding_map(dimension, spread_of(offsets) + spread_of(corners));
    // Far members squash the frame, until a near one may seem to lie at the cell's centre and get a huge weight.
    double nearest = 0;
    for (const Vec3& corner : corners) {
        const Vec3 reach = applied(to_frame, least_distance * corner);
        nearest = std::max(nearest, dot(reach, reach));
    }
    OuterSum sum;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const Vec3 offset = applied(to_frame, offsets[i]);
        const double closeness = 1 / std::max(nearest, dot(offset, offset));
        weights[i] = closeness * offset;
        sum.add(closeness, offset);
    }
    Eigen::Matrix3d moments = matrix_of(sum);
    const double isotropic = static_cast<double>(offsets.size()) / dimension;
    if (dimension == 2) moments(2, 2) = isotropic;

    Eigen::Matrix3d inverse;
    bool is_complete = true;
    if (moments.determinant() > well_spread * isotropic * isotropic * isotropic) {
        inverse = moments.inverse();
    } else {
        is_complete = invert_where_resolved(moments, to_frame, offsets, corners, inverse) == dimension;
    }
    const Eigen::Matrix3d back = to_frame.transpose() * inverse;
    for (Vec3& weight : weights) weight = applied(back, weight);
    return is_complete;
}

void straighten_offsets(int dimension, std::span<Vec3> offsets, std::span<const Vec3> to_faces,
                        std::span<const Vec3> corners) {
    constexpr double first_bend = 1.5, full_bend = 3;  // in half widths of the cell
    const Eigen::Matrix3d to_frame = rounding_map(dimension, spread_of(corners) / static_cast<double>(corners.size()));
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const Vec3 straight = (1 + norm(offsets[i] - to_faces[i]) / norm(to_faces[i])) * to_faces[i];
        const Vec3 line = applied(to_frame, to_faces[i]);
        const double aside = norm(cross(applied(to_frame, offsets[i]), unit(line)));
        const double share = std::clamp((aside - first_bend) / (full_bend - first_bend), 0.0, 1.0);
        if (share > 0) offsets[i] += share * (straight - offsets[i]);
    }
}

PrincipalAxes principal_axes(int dimension, std::span<const Vec3> points) {
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(spread_of(points) / static_cast<double>(points.size()));
    PrincipalAxes axes{};
    for (int axis = 0; axis < 3; ++axis) {
        axes.directions[axis] = from_eigen(solver.eigenvectors().col(2 - axis));
        const double variance = std::max(solver.eigenvalues()[2 - axis], 1e-16 * solver.eigenvalues()[2]);
        axes.lengths[axis] = axis < dimension ? std::sqrt(variance) : 1;
    }
    return axes;
}

}  // namespace bora
