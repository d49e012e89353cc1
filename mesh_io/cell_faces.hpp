// The faces of a cell of any shape, from its row of nodes. A polygon's row is its ring of corners. A polyhedron's is
// its faces one after another, each closed by its first corner again, so that every entry of every row is a node.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "mesh_io/shape.hpp"
#include "support/index.hpp"

namespace bora {

// A face's corners, or their numbers. A face with two is an edge of a 2D mesh, of unit depth.
template <class T>
class Corners {
public:
    int size = 0;

    void push_back(const T& corner) {
        if (size == max_face_nodes) many_.assign(few_.begin(), few_.end());
        if (size < max_face_nodes) {
            few_[size] = corner;
        } else {
            many_.push_back(corner);
        }
        ++size;
    }

    [[nodiscard]] const T* begin() const { return size > max_face_nodes ? many_.data() : few_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size; }
    const T& operator[](int corner) const { return begin()[corner]; }

private:
    std::array<T, max_face_nodes> few_{};
    std::vector<T> many_;
};

// In a polyhedron's row, where the face that starts at `first` is closed.
template <class Iterator>
Iterator closing_corner(Iterator first, Iterator row_end) {
    return std::min(std::find(first + 1, row_end, *first), row_end - 1);
}

template <class T>
int face_count(Shape shape, std::span<const T> nodes) {
    if (shape == Shape::polygon) return count_of(nodes);
    int count = traits(shape).face_count;
    if (shape != Shape::polyhedron) return count;
    for (auto first = nodes.begin(); first != nodes.end(); ++count) first = closing_corner(first, nodes.end()) + 1;
    return count;
}

// Calls visit(place) for where each of a face's corners stands in the cell's row.
template <class T, class Visit>
void for_corner_places(Shape shape, int face, std::span<const T> nodes, Visit visit) {
    if (shape == Shape::polygon) {
        visit(face);
        visit((face + 1) % count_of(nodes));
    } else if (shape == Shape::polyhedron) {
        auto first = nodes.begin();
        for (; face > 0; --face) first = closing_corner(first, nodes.end()) + 1;
        const auto end = closing_corner(first, nodes.end());
        for (; first != end; ++first) visit(static_cast<int>(first - nodes.begin()));
    } else {
        const ShapeFace& listed = traits(shape).faces[face];
        for (int i = 0; i < listed.size; ++i) visit(listed.corners[i]);
    }
}

template <class T>
Corners<T> corners_of(Shape shape, int face, std::span<const T> nodes) {
    Corners<T> corners;
    for_corner_places(shape, face, nodes, [&](int place) { corners.push_back(nodes[place]); });
    return corners;
}

// What is left of a face when corners that follow each other are one node.
template <class Nodes>
Corners<GlobalIndex> without_repeats(const Nodes& corners) {
    Corners<GlobalIndex> left;
    auto end = corners.end();
    while (end - corners.begin() > 1 && *(end - 1) == *corners.begin()) --end;
    for (auto corner = corners.begin(); corner != end; ++corner) {
        if (left.size == 0 || *corner != left[left.size - 1]) left.push_back(*corner);
    }
    return left;
}

// Where only the rows are at hand. A polyhedron's row is longer than any other in 3D.
constexpr Shape shape_of(int dimension, std::size_t row_length) {
    for (std::size_t shape = 0; shape < shape_table.size(); ++shape) {
        const ShapeTraits& it = shape_table[shape];
        if (it.dimension == dimension && it.node_count == static_cast<int>(row_length))
            return static_cast<Shape>(shape);
    }
    return dimension == 2 ? Shape::polygon : Shape::polyhedron;
}

}  // namespace bora
