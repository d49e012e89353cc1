#pragma once

#include <array>
#include <cstdint>

namespace bora {

// Nodes are in the order of CGNS and Gmsh: the base runs anticlockwise as seen from the apex or the top.
// Polygons and polyhedra have no fixed counts, so code for cells of any shape goes through cell_faces.hpp.
enum class Shape : std::uint8_t {
    triangle,
    quadrilateral,
    tetrahedron,
    pyramid,
    prism,
    hexahedron,
    polygon,
    polyhedron
};

constexpr int max_face_nodes = 4;  // of the standard shapes
constexpr std::size_t max_cell_faces = 1000;
constexpr std::size_t max_cell_corners = 10000;  // summed over its faces

// Corners run anticlockwise as seen from outside; in 2D, with the cell on their left.
struct ShapeFace {
    int size;
    std::array<int, max_face_nodes> corners;
};

struct ShapeTraits {
    const char* name;
    int dimension;
    int node_count;
    int face_count;
    std::array<ShapeFace, 6> faces;
    std::array<int, 8> mirrored;  // the node order that turns the cell inside out
};

// clang-format off
inline constexpr std::array<ShapeTraits, 8> shape_table{{
    {"triangle", 2, 3, 3, {{{2, {0, 1}}, {2, {1, 2}}, {2, {2, 0}}}}, {0, 2, 1}},
    {"quadrilateral", 2, 4, 4, {{{2, {0, 1}}, {2, {1, 2}}, {2, {2, 3}}, {2, {3, 0}}}}, {0, 3, 2, 1}},
    {"tetrahedron", 3, 4, 4, {{{3, {0, 2, 1}}, {3, {0, 1, 3}}, {3, {1, 2, 3}}, {3, {2, 0, 3}}}}, {0, 2, 1, 3}},
    {"pyramid", 3, 5, 5,
     {{{4, {0, 3, 2, 1}}, {3, {0, 1, 4}}, {3, {1, 2, 4}}, {3, {2, 3, 4}}, {3, {3, 0, 4}}}}, {0, 3, 2, 1, 4}},
    {"prism", 3, 6, 5,
     {{{4, {0, 1, 4, 3}}, {4, {1, 2, 5, 4}}, {4, {2, 0, 3, 5}}, {3, {0, 2, 1}}, {3, {3, 4, 5}}}}, {0, 2, 1, 3, 5, 4}},
    {"hexahedron", 3, 8, 6,
     {{{4, {0, 3, 2, 1}}, {4, {0, 1, 5, 4}}, {4, {1, 2, 6, 5}}, {4, {2, 3, 7, 6}}, {4, {0, 4, 7, 3}}, {4, {4, 5, 6, 7}}}},
     {0, 3, 2, 1, 4, 7, 6, 5}},
    {"polygon", 2, 0, 0, {}, {}},
    {"polyhedron", 3, 0, 0, {}, {}},
}};
// clang-format on

constexpr const ShapeTraits& traits(Shape shape) { return shape_table[static_cast<std::size_t>(shape)]; }

}  // namespace bora
