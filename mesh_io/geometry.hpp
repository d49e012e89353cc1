#pragma once

#include <span>
#include <vector>

#include "mesh_io/cell_faces.hpp"
#include "mesh_io/mesh.hpp"

namespace bora {

using Polygon = Corners<Vec3>;

struct FaceGeometry {
    Vec3 center;
    Vec3 area;  // along the outward normal
};

struct CellGeometry {
    Vec3 center;
    double volume = 0;  // negative if the cell is inside out
};

inline Vec3 mean(std::span<const Vec3> corners) {
    Vec3 sum;
    for (const Vec3& corner : corners) sum += corner - corners[0];
    return corners[0] + sum / count_of(corners);
}

// Calls visit(a, b, c), relative to `origin`, for the triangles about the mean of a face's corners. A local origin
// keeps the digits of small cells far out.
template <class Visit>
void for_each_triangle(std::span<const Vec3> corners, Vec3 origin, Visit visit) {
    if (corners.size() == 3) return visit(corners[0] - origin, corners[1] - origin, corners[2] - origin);
    Vec3 middle;
    for (const Vec3& corner : corners) middle += corner - origin;
    middle = middle / count_of(corners);
    Vec3 previous = corners.back() - origin;
    for (const Vec3& corner : corners) {
        visit(middle, previous, corner - origin);
        previous = corner - origin;
    }
}

FaceGeometry face_geometry(const Polygon& corners);

// Cells or faces, with the positions of the nodes that they use.
struct Elements {
    Ragged<Index> nodes;  // positions in `points`
    std::vector<Vec3> points;

    // Where the elements are faces.
    [[nodiscard]] Polygon polygon(Index face) const;

    // Where they are cells.
    [[nodiscard]] Polygon face_of(Index cell, Shape shape, int face) const;
    [[nodiscard]] CellGeometry cell_geometry(Index cell, Shape shape) const;
};

// Collective. Fetches the positions of the mesh's nodes that the rows list.
Elements locate(const Communicator& world, const Mesh& mesh, const Ragged<GlobalIndex>& nodes);

}  // namespace bora
