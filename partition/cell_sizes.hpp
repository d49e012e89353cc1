#pragma once

#include <array>

#include "partition/rank_mesh.hpp"

namespace bora {

// What a hybrid RANS-LES model knows of a cell's shape.
struct CellSizes {
    double longest = 0, shortest = 0;  // the edges of the box that has the cell's volume and proportions
    std::array<Vec3, 6> diagonals;     // the longest lines between its corners, as judged where the cell is round
};

CellSizes measure_cell(const RankMesh& mesh, Index cell);

// The edge of the cube, or square, of the cell's volume.
inline double filter_width(int dimension, double volume) {
    return dimension == 2 ? std::sqrt(volume) : std::cbrt(volume);
}

}  // namespace bora
