#include "partition/cell_sizes.hpp"

#include <algorithm>

#include "partition/least_squares.hpp"

namespace bora {

CellSizes measure_cell(const RankMesh& mesh, Index cell) {
    std::vector<Vec3> corners;
    for (const Index node : mesh.elements.nodes[cell]) {  // a polyhedron lists each several times
        const Vec3 corner = mesh.elements.points[node] - mesh.geometry[cell].center;
        if (std::ranges::find(corners, corner) == corners.end()) corners.push_back(corner);
    }
    const PrincipalAxes axes = principal_axes(mesh.dimension, corners);

    CellSizes sizes;
    double box = 1;
    for (int axis = 0; axis < mesh.dimension; ++axis) box *= axes.lengths[axis];
    const double scale = filter_width(mesh.dimension, mesh.geometry[cell].volume / box);
    sizes.longest = scale * axes.lengths[0];
    sizes.shortest = scale * axes.lengths[mesh.dimension - 1];

    std::vector<Vec3> lines;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) lines.push_back(corners[i] - corners[j]);
    }
    std::ranges::stable_sort(lines, std::greater{}, [&](Vec3 line) { return norm(axes.rounded(line)); });
    lines.resize(sizes.diagonals.size());
    std::ranges::copy(lines, sizes.diagonals.begin());
    return sizes;
}

}  // namespace bora
