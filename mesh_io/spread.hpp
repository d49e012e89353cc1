#pragma once

#include <array>
#include <vector>

#include "mesh_io/geometry.hpp"

namespace bora {

// The second moments of a cell or face about its centre: the mean of x x^T is the sum of a a^T over the axes.
// Those beyond its dimension are zero.
struct Spread {
    std::array<Vec3, 3> axes;
};

struct FaceSpread : Spread {
    std::array<Vec3, 2> tilts;  // on a warped face: the mean of the unit normal times the coordinate along each axis
};

Spread cell_spread(const Elements& cells, Index cell, Shape shape, Vec3 center);
FaceSpread face_spread(const Polygon& corners, const FaceGeometry& geometry);

// Points that give the mean of any quadratic over a cell or face: the centre, and then the corners of a box.
// The box lies inside every convex shape of that spread (Kannan, Lovász & Simonovits 1995), so a formula is never asked
// for a value outside the mesh. The price is a negative weight at the centre in three dimensions.
struct MeanRule {
    int dimension;

    [[nodiscard]] int corners() const { return 1 << dimension; }
    [[nodiscard]] double reach_squared() const { return dimension == 3 ? 5.0 / 9 : 1; }
    [[nodiscard]] Vec3 corner(Vec3 center, const Spread& spread, int number) const;

    // From the value at the centre and the plain mean of those at the corners.
    [[nodiscard]] double mean(double at_center, double at_corners) const {
        return at_center + (at_corners - at_center) / reach_squared();
    }
};

}  // namespace bora
