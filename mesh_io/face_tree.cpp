#include "mesh_io/face_tree.hpp"

#include <algorithm>
#include <limits>

namespace bora {
namespace {

constexpr double rounding_margin = 1e-13;
constexpr double huge = std::numeric_limits<double>::max();
constexpr Index faces_worth_a_task = 2048;

// In these two, positions count from the first corner.
double squared_distance_to_segment(Vec3 point, Vec3 end) {
    const double along = dot(point, end);
    const double length_squared = dot(end, end);
    const Vec3 gap = along <= 0 ? point : along >= length_squared ? point - end : point - along / length_squared * end;
    return dot(gap, gap);
}

double squared_distance_to_triangle(Vec3 point, Vec3 b, Vec3 c) {
    const Vec3 normal = cross(b, c);
    const Vec3 swept = cross(normal, point);
    const double whole = dot(normal, normal);
    const double share_b = dot(swept, c);
    const double share_c = -dot(swept, b);
    const double share_a = whole - share_b - share_c;
    if (share_a > 0 && share_b > 0 && share_c > 0) {
        const Vec3 gap = point - (share_b * b + share_c * c) / whole;
        return dot(gap, gap);
    }
    double least = huge;
    if (share_a <= 0) least = squared_distance_to_segment(point - b, c - b);
    if (share_b <= 0) least = std::min(least, squared_distance_to_segment(point, c));
    if (share_c <= 0) least = std::min(least, squared_distance_to_segment(point, b));
    return least;
}

double squared_distance_to_face(Vec3 point, const Facet& face) {
    if (face.size == 2) return squared_distance_to_segment(point - face[0], face[1] - face[0]);
    if (face.size == 3) return squared_distance_to_triangle(point - face[0], face[1] - face[0], face[2] - face[0]);
    const Vec3 middle = mean(face);
    double least = huge;
    for (int i = 0; i < 4; ++i) {
        least =
            std::min(least, squared_distance_to_triangle(point - middle, face[i] - middle, face[(i + 1) % 4] - middle));
    }
    return least;
}

// The eigenvectors of the corners' covariance, by Jacobi's rotations.
std::array<Vec3, 3> principal_axes(std::span<const Facet> faces) {
    constexpr int sweeps = 3;
    std::array<Vec3, 3> products;
    Vec3 sum;
    double count = 0;
    for (const Facet& face : faces) {
        for (const Vec3& corner : face) {
            const Vec3 offset = corner - faces[0][0];
            for (int row = 0; row < 3; ++row) products[row] += offset[row] * offset;
            sum += offset;
            ++count;
        }
    }
    const auto covariance = [&](Vec3 a, Vec3 b) {
        return dot(a, b.x * products[0] + b.y * products[1] + b.z * products[2]) - dot(a, sum) * dot(b, sum) / count;
    };
    std::array<Vec3, 3> axes = Turn{}.rows;
    for (int step = 0; step < 3 * sweeps; ++step) {
        const Vec3 a = axes[step % 3];
        const Vec3 b = axes[(step + 1) % 3];
        const double coupling = covariance(a, b);
        if (coupling == 0) continue;
        const double angle = std::atan(2 * coupling / (covariance(a, a) - covariance(b, b))) / 2;
        axes[step % 3] = std::cos(angle) * a + std::sin(angle) * b;
        axes[(step + 1) % 3] = std::cos(angle) * b - std::sin(angle) * a;
    }
    return axes;
}

// The spread of the faces' middles counts, not the box's size: no cut across long faces separates them.
Vec3 direction_to_split(std::span<const Facet> faces, const FittedBox& box) {
    std::array<double, 3> spreads{};
    const Vec3 first = mean(faces[0]);
    for (const Facet& face : faces) {
        const Vec3 offset = mean(face) - first;
        for (int axis = 0; axis < 3; ++axis) spreads[axis] += std::abs(dot(offset, box.axes[axis]));
    }
    return box.axes[std::ranges::max_element(spreads) - spreads.begin()];
}

}  // namespace

FittedBox FittedBox::around(std::span<const Facet> faces) {
    const Vec3 origin = faces[0][0];
    FittedBox box{principal_axes(faces), origin, {}};
    for (int axis = 0; axis < 3; ++axis) {
        double lowest = 0;
        double highest = 0;
        for (const Facet& face : faces) {
            for (const Vec3& corner : face) {
                const double height = dot(corner - origin, box.axes[axis]);
                lowest = std::min(lowest, height);
                highest = std::max(highest, height);
            }
        }
        box.center += (lowest + highest) / 2 * box.axes[axis];
        box.half_sizes[axis] = (highest - lowest) / 2;
    }
    box.half_sizes += rounding_margin * (norm(box.center) + norm(box.half_sizes)) * Vec3{1, 1, 1};
    return box;
}

double FittedBox::squared_distance(Vec3 point) const {
    const Vec3 offset = point - center;
    const auto twice_gap = [&](Vec3 axis, double half_size) {
        const double beyond = std::abs(dot(offset, axis)) - half_size;
        return beyond + std::abs(beyond);  // compilers turn max(beyond, 0) into a branch that cannot be predicted
    };
    const Vec3 gaps{twice_gap(axes[0], half_sizes.x), twice_gap(axes[1], half_sizes.y),
                    twice_gap(axes[2], half_sizes.z)};
    return (1 - rounding_margin) / 4 * dot(gaps, gaps);
}

std::array<FaceTree::Branch, 2> FaceTree::Branch::halves() const {
    const Index half = faces.size() / 2;
    return {{{box + 1, {faces.first, faces.first + half}}, {box + 2 * half, {faces.first + half, faces.end}}}};
}

FaceTree::FaceTree(std::vector<Facet> faces) : faces_(std::move(faces)), boxes_(2 * faces_.size() - 1) {
#pragma omp parallel
#pragma omp single
    build(root());
}

void FaceTree::build(Branch branch) {
    const auto faces = std::span(faces_).subspan(branch.faces.first, branch.faces.size());
    boxes_[branch.box] = FittedBox::around(faces);
    if (faces.size() == 1) return;
    const Vec3 direction = direction_to_split(faces, boxes_[branch.box]);
    const auto height = [&](const Facet& face) { return dot(face[0] + face[face.size / 2], direction); };
    const auto halves = branch.halves();
    std::ranges::nth_element(faces, faces.begin() + halves[0].faces.size(), {}, height);
    for (const Branch half : halves) {
#pragma omp task if (half.faces.size() > faces_worth_a_task)
        build(half);
    }
}

void FaceTree::try_face(Vec3 point, Index face, Nearest& nearest) const {
    const double squared_distance = squared_distance_to_face(point, faces_[face]);
    if (squared_distance < nearest.squared_distance) nearest = {squared_distance, face};
}

void FaceTree::search(Vec3 point, Nearest& nearest) const {
    if (bounds().squared_distance(point) < nearest.squared_distance) descend(root(), point, nearest);
}

void FaceTree::descend(Branch branch, Vec3 point, Nearest& nearest) const {
    if (branch.faces.size() == 1) return try_face(point, branch.faces.first, nearest);
    const auto halves = branch.halves();
    const std::array gaps{boxes_[halves[0].box].squared_distance(point), boxes_[halves[1].box].squared_distance(point)};
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const int half : {nearer, 1 - nearer}) {
        if (gaps[half] < nearest.squared_distance) descend(halves[half], point, nearest);
    }
}

}  // namespace bora
