#include "mesh_io/collapsed_cells.hpp"

#include <algorithm>

#include "mesh_io/polyhedra.hpp"

namespace bora {
namespace {

constexpr double round_off = 2e-15;  // of the coordinates: a pole at r sin(pi) is not quite one point

using Face = Corners<GlobalIndex>;

template <class Visit>
void for_collapsed_edges(const Elements& cells, Index cell, Shape shape, Visit visit) {
    const auto nodes = cells.nodes[cell];
    double farthest_squared = 0;
    for (const Index node : nodes) {
        farthest_squared = std::max(farthest_squared, dot(cells.points[node], cells.points[node]));
    }
    for (int face = 0, count = face_count(shape, nodes); face < count; ++face) {
        Corners<int> places;
        for_corner_places(shape, face, nodes, [&](int place) { places.push_back(place); });
        for (int i = 0, before = places.size - 1; i < places.size; before = i++) {
            const int from = places[before];
            const int to = places[i];
            if (from > to && shape != Shape::polyhedron) continue;  // every edge comes both ways round
            const Vec3 edge = cells.points[nodes[to]] - cells.points[nodes[from]];
            if (dot(edge, edge) <= round_off * round_off * farthest_squared) visit(from, to);
        }
    }
}

// Faces from here are equal if they run the same way through the same corners.
Face face_of(Shape shape, int number, std::span<const GlobalIndex> nodes) {
    const Face face = without_repeats(corners_of(shape, number, nodes));
    const int first = face.size > 2 ? static_cast<int>(std::ranges::min_element(face) - face.begin()) : 0;
    Face turned;
    for (int i = 0; i < face.size; ++i) turned.push_back(face[(first + i) % face.size]);
    return turned;
}

// Looks among the orders of the distinct nodes for one that gives a simpler shape the faces that are left.
void simplify(Shape& shape, std::vector<GlobalIndex>& nodes) {
    std::vector<GlobalIndex> order = nodes;
    std::ranges::sort(order);
    order.erase(std::unique(order.begin(), order.end()), order.end());
    const int dimension = traits(shape).dimension;
    const auto simpler = std::ranges::find_if(shape_table, [&](const ShapeTraits& other) {
        return other.dimension == dimension && other.node_count == count_of(order);
    });
    if (order.size() == nodes.size() || simpler == shape_table.end()) return;

    std::vector<Face> faces;
    for (int number = 0; number < traits(shape).face_count; ++number) {
        if (Face face = face_of(shape, number, nodes); face.size >= dimension) faces.push_back(std::move(face));
    }
    if (count_of(faces) != simpler->face_count) return;
    const auto new_shape = static_cast<Shape>(simpler - shape_table.begin());
    const auto is_left = [&](const Face& face) {
        return std::ranges::any_of(faces, [&](const Face& other) { return std::ranges::equal(face, other); });
    };
    do {
        int found = 0;
        while (found < simpler->face_count && is_left(face_of(new_shape, found, order))) ++found;
        if (found == simpler->face_count) {
            shape = new_shape;
            nodes = order;
            return;
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

// Only the row from before the welding still shows where a polyhedron's faces end.
Ragged<GlobalIndex> faces_of(Shape shape, std::span<const GlobalIndex> nodes, std::span<const Index> before) {
    Ragged<GlobalIndex> faces;
    for (int face = 0, count = face_count(shape, before); face < count; ++face) {
        for_corner_places(shape, face, before, [&](int place) { faces.values.push_back(nodes[place]); });
        faces.end_row();
    }
    return faces;
}

bool has_collapsed(const Ragged<GlobalIndex>& faces) {
    for (std::size_t face = 0; face < faces.size(); ++face) {
        if (has_repeats(faces[face])) return true;
    }
    return false;
}

}  // namespace

void find_collapsed_edges(const Mesh& mesh, const Elements& cells, std::vector<GlobalIndex>& pairs) {
#pragma omp parallel for
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        for_collapsed_edges(cells, cell, mesh.shapes[cell], [&](int from, int to) {
#pragma omp critical
            pairs.insert(pairs.end(), {mesh.cell_nodes[cell][from], mesh.cell_nodes[cell][to]});
        });
    }
}

void simplify_cells(Mesh& mesh, const Elements& before) {
    std::vector<Shape> shapes;
    Ragged<GlobalIndex> simplified;
    simplified.values.reserve(mesh.cell_nodes.values.size());
    std::vector<GlobalIndex> nodes;
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        Shape shape = mesh.shapes[cell];
        nodes.assign(mesh.cell_nodes[cell].begin(), mesh.cell_nodes[cell].end());
        if (traits(shape).node_count > 0) {
            if (has_repeats(nodes)) simplify(shape, nodes);
        } else if (const auto faces = faces_of(shape, nodes, before.nodes[cell]); has_collapsed(faces)) {
            const char* fault = append_cell(mesh.dimension, faces, shapes, simplified);
            if (fault == nullptr) continue;
            throw InputError("{}: cell {}, with a corner at {}, has corners in one place, and without them {}",
                             mesh.name, mesh.cells.first() + cell + 1, to_text(before.points[before.nodes[cell][0]]),
                             fault);
        }
        shapes.push_back(shape);
        simplified.push_back(nodes);
    }
    mesh.shapes = std::move(shapes);
    mesh.cell_nodes = std::move(simplified);
}

void simplify_faces(MeshFile& file) {
    Ragged<GlobalIndex> simplified;
    for (std::size_t i = 0; i < file.face_nodes.size(); ++i) {
        const Face face = without_repeats(file.face_nodes[i]);
        if (face.size < file.dimension) continue;
        file.face_boundaries[simplified.size()] = file.face_boundaries[i];
        simplified.push_back(face);
    }
    file.face_boundaries.resize(simplified.size());
    file.face_nodes = std::move(simplified);
}

}  // namespace bora
