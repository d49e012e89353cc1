#include "mesh_io/geometry.hpp"

#include "support/index_map.hpp"

namespace bora {
namespace {

// Sums simplices that share the origin.
struct Moments {
    double volume = 0;
    Vec3 moment;

    void add_triangle(Vec3 a, Vec3 b) { add(cross(a, b).z / 2, (a + b) / 3); }
    void add_tetrahedron(Vec3 a, Vec3 b, Vec3 c) { add(dot(a, cross(b - a, c - a)) * (1.0 / 6), (a + b + c) / 4); }
    void add(double part, Vec3 center) {
        volume += part;
        moment += part * center;
    }
};

}  // namespace

// A face of four or more corners, which may be warped, is the triangles about the mean of its corners.
FaceGeometry face_geometry(const Polygon& corners) {
    const Vec3 middle = mean(corners);
    if (corners.size == 2) return {middle, cross(corners[1] - corners[0], {0, 0, 1})};
    if (corners.size == 3) return {middle, 0.5 * cross(corners[1] - corners[0], corners[2] - corners[0])};
    Vec3 area = 0.5 * cross(corners[2] - corners[0], corners[3] - corners[1]);
    for (int i = 4; i < corners.size; ++i) area += 0.5 * cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    Vec3 moment;
    for (int i = 0; i < corners.size; ++i) {
        const Vec3 a = corners[i] - middle;
        const Vec3 b = corners[i + 1 < corners.size ? i + 1 : 0] - middle;
        moment += dot(cross(a, b), area) * (a + b);
    }
    return {middle + moment / (6 * dot(area, area)), area};
}

Polygon Elements::polygon(Index face) const {
    Polygon corners;
    for (const Index node : nodes[face]) corners.push_back(points[node]);
    return corners;
}

Polygon Elements::face_of(Index cell, Shape shape, int face) const {
    Polygon corners;
    const auto row = nodes[cell];
    for_corner_places(shape, face, row, [&](int place) { corners.push_back(points[row[place]]); });
    return corners;
}

CellGeometry Elements::cell_geometry(Index cell, Shape shape) const {
    const auto row = nodes[cell];
    const Vec3 origin = points[row[0]];
    Moments sum;
    if (shape == Shape::tetrahedron) {
        sum.add_tetrahedron(points[row[1]] - origin, points[row[2]] - origin, points[row[3]] - origin);
        return {origin + sum.moment / sum.volume, sum.volume};
    }
    for (int face = 0, count = face_count(shape, row); face < count; ++face) {
        const Polygon corners = face_of(cell, shape, face);
        if (corners.size == 2) {
            sum.add_triangle(corners[0] - origin, corners[1] - origin);
        } else {
            for_each_triangle(corners, origin, [&](Vec3 a, Vec3 b, Vec3 c) { sum.add_tetrahedron(a, b, c); });
        }
    }
    return {origin + sum.moment / sum.volume, sum.volume};
}

Elements locate(const Communicator& world, const Mesh& mesh, const Ragged<GlobalIndex>& nodes) {
    LocalNumbering used(mesh.nodes.first(), mesh.nodes.own_count());
    Elements elements{{nodes.starts, used.add(nodes.values)}, {}};
    elements.points = RemoteItems(world, mesh.nodes, used.globals()).fetch(mesh.points);
    return elements;
}

}  // namespace bora
