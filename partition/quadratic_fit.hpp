#pragma once

#include <span>
#include <vector>

#include "mesh_io/spread.hpp"

namespace bora {

// A cell or a face, as seen from the centre of the cell that is being fitted.
struct Patch {
    Vec3 offset;
    Spread spread;
};

// The quadratic that keeps a cell's mean and, by least squares, comes closest to its stencil's (Barth & Frederickson
// 1990). All results are weights of the differences between the members' means and the cell's.
struct QuadraticFit {
    std::vector<Vec3> gradient;  // at the centre, for each member
    std::vector<double> faces;   // the mean over each face, for each member in turn

    // The largest sum of a face's weights, by size: by how much the fit can amplify noise.
    double gain = 0;

    // `trust` scales each member's weight in the fit. `corners` are the cell's, relative to its centre. Curvature that
    // the stencil cannot show, as across a mesh one cell thick, is zero.
    void fit(int dimension, const Spread& own, std::span<const Vec3> corners, std::span<const Patch> members,
             std::span<const double> trust, std::span<const Patch> own_faces);
};

}  // namespace bora
