#include "partition/quadratic_fit.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

#include "partition/least_squares.hpp"

namespace bora {
namespace {

constexpr int term_count = 9;
constexpr double ridge = 1e-11;

using Terms = Eigen::Matrix<double, term_count, 1>;

void add_products(Terms& terms, Vec3 a) {
    terms.tail<6>() += Eigen::Matrix<double, 6, 1>(a.x * a.x, a.y * a.y, a.z * a.z, a.x * a.y, a.y * a.z, a.z * a.x);
}

// The means of the monomials over a patch, in the frame where the stencil is round.
Terms means_over(const Patch& patch, const PrincipalAxes& frame) {
    const Vec3 offset = frame.rounded(patch.offset);
    Terms terms = Terms::Zero();
    terms.head<3>() << offset.x, offset.y, offset.z;
    add_products(terms, offset);
    for (const Vec3& axis : patch.spread.axes) add_products(terms, frame.rounded(axis));
    return terms;
}

}  // namespace

void QuadraticFit::fit(int dimension, const Spread& own, std::span<const Vec3> corners, std::span<const Patch> members,
                       std::span<const double> trust, std::span<const Patch> own_faces) {
    std::vector<Vec3> points(corners.begin(), corners.end());
    for (const Patch& member : members) points.push_back(member.offset);
    const PrincipalAxes frame = principal_axes(dimension, points);
    const Terms own_means = means_over({{}, own}, frame);

    std::vector<Terms> weighted(members.size());
    Eigen::Matrix<double, term_count, term_count> normal = decltype(normal)::Zero();
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Terms row = means_over(members[i], frame) - own_means;
        weighted[i] = trust[i] / row.head<3>().squaredNorm() * row;
        normal.noalias() += weighted[i] * row.transpose();
    }
    normal.diagonal().array() += ridge * (normal.trace() + 1);
    const decltype(normal) root = normal.llt().matrixL().solve(decltype(normal)::Identity());  // of the inverse

    const auto for_each_weight = [&](const Terms& functional, auto use) {
        const Terms solved = root.transpose().lazyProduct(Terms(root.lazyProduct(functional)));
        for (std::size_t i = 0; i < members.size(); ++i) use(i, solved.dot(weighted[i]));
    };
    gradient.assign(members.size(), {});
    for (int axis = 0; axis < dimension; ++axis) {
        const Vec3 direction = frame.directions[axis] / frame.lengths[axis];
        for_each_weight(Terms::Unit(axis), [&](std::size_t i, double weight) { gradient[i] += weight * direction; });
    }
    faces.resize(members.size() * own_faces.size());
    gain = 0;
    for (std::size_t face = 0; face < own_faces.size(); ++face) {
        double sum = 0;
        for_each_weight(means_over(own_faces[face], frame) - own_means, [&](std::size_t i, double weight) {
            faces[i * own_faces.size() + face] = weight;
            sum += std::abs(weight);
        });
        gain = std::max(gain, sum);
    }
}

}  // namespace bora
