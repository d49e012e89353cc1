#pragma once

#include <array>
#include <span>

#include "support/vec3.hpp"

namespace bora {

// The weights w of gradient = sum of w[i] * (value at offsets[i] - value at the centre), for a least-squares fit
// weighted by inverse distance. Distances are measured in the frame where the stencil is round: with true ones, a fit
// on stretched cells leans on its few nearest members, and is unstable.
//
// `corners` are the cell's, relative to its centre. Along a direction in which the stencil is much thinner than the
// cell, as in a mesh one cell thick, the gradient is set to zero, and the result is false.
bool fit_gradient(int dimension, std::span<const Vec3> offsets, std::span<const Vec3> corners, std::span<Vec3> weights);

// In a thin layer along a curved wall, a neighbour lies many thicknesses off the cell's plane, and a fit would take the
// steep gradient across the layer for one along it. So where a neighbour is that far off the line from the centre
// through their face, its offset is bent back onto the line. `to_faces` leads to each offset's face.
void straighten_offsets(int dimension, std::span<Vec3> offsets, std::span<const Vec3> to_faces,
                        std::span<const Vec3> corners);

// The axes along which points spread about the origin, widest first.
struct PrincipalAxes {
    std::array<Vec3, 3> directions;
    std::array<double, 3> lengths;  // root mean squares; in 2D the last is 1

    // In the frame where the points are round.
    [[nodiscard]] Vec3 rounded(Vec3 v) const {
        return {dot(v, directions[0]) / lengths[0], dot(v, directions[1]) / lengths[1],
                dot(v, directions[2]) / lengths[2]};
    }
};

PrincipalAxes principal_axes(int dimension, std::span<const Vec3> points);

}  // namespace bora
