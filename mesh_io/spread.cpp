#include "mesh_io/spread.hpp"

#include "support/outer_sum.hpp"

namespace bora {
namespace {

// Sums x x^T over simplices.
class SecondMoments {
public:
    template <class... Corners>
    void add_simplex(double size, Corners... corners) {
        constexpr double count = sizeof...(corners);
        const double weight = size * (1 / (count * (count + 1)));
        (sum_.add(weight, corners), ...);
        sum_.add(weight, (corners + ...));
        size_ += size;
    }

    // By Cholesky's factorisation, from the given orthonormal directions in turn.
    [[nodiscard]] Spread spread(std::initializer_list<Vec3> directions) const {
        const auto rows = sum_.rows();
        Spread result;
        auto* axis = result.axes.begin();
        for (const Vec3& direction : directions) {
            Vec3 column = Vec3{dot(rows[0], direction), dot(rows[1], direction), dot(rows[2], direction)} / size_;
            for (const Vec3& earlier : result.axes) column += -dot(earlier, direction) * earlier;
            const double pivot = dot(column, direction);
            *axis++ = pivot > 0 ? column / std::sqrt(pivot) : Vec3{};
        }
        return result;
    }

private:
    OuterSum sum_;
    double size_ = 0;
};

}  // namespace

Spread cell_spread(const Elements& cells, Index cell, Shape shape, Vec3 center) {
    SecondMoments moments;
    bool is_flat = false;
    for (int face = 0; face < face_count(shape, cells.nodes[cell]); ++face) {
        const Polygon corners = cells.face_of(cell, shape, face);
        is_flat = corners.size == 2;
        if (is_flat) {
            const Vec3 a = corners[0] - center, b = corners[1] - center;
            moments.add_simplex(cross(a, b).z, Vec3{}, a, b);
        } else {
            for_each_triangle(corners, center, [&](Vec3 a, Vec3 b, Vec3 c) {
                moments.add_simplex(dot(a, cross(b - a, c - a)), Vec3{}, a, b, c);
            });
        }
    }
    return is_flat ? moments.spread({{1, 0, 0}, {0, 1, 0}}) : moments.spread({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
}

FaceSpread face_spread(const Polygon& corners, const FaceGeometry& geometry) {
    if (corners.size == 2) return {{{(corners[1] - corners[0]) / std::sqrt(12.0)}}};
    const Vec3 normal = unit(geometry.area);
    const auto flat = [&](Vec3 point) { return point - dot(point, normal) * normal; };
    SecondMoments moments;
    for_each_triangle(corners, geometry.center, [&](Vec3 a, Vec3 b, Vec3 c) {
        moments.add_simplex(dot(cross(b - a, c - a), normal), flat(a), flat(b), flat(c));
    });
    const Vec3 first = unit(flat(corners[0] - geometry.center));
    FaceSpread result{moments.spread({first, cross(normal, first)})};
    if (corners.size == 3) return result;

    const auto [u, v, unused] = result.axes;
    const Vec3 dual_u = cross(v, normal), dual_v = cross(normal, u);
    const double scale = 1 / (6 * norm(geometry.area) * dot(u, dual_u));
    for_each_triangle(corners, geometry.center, [&](Vec3 a, Vec3 b, Vec3 c) {
        result.tilts[0] += scale * dot(a + b + c, dual_u) * cross(b - a, c - a);
        result.tilts[1] += scale * dot(a + b + c, dual_v) * cross(b - a, c - a);
    });
    return result;
}

Vec3 MeanRule::corner(Vec3 center, const Spread& spread, int number) const {
    const double reach = std::sqrt(reach_squared());
    for (int axis = 0; axis < dimension; ++axis)
        center += ((number >> axis & 1) == 0 ? reach : -reach) * spread.axes[axis];
    return center;
}

}  // namespace bora
