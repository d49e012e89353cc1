#include "mesh_io/orientation.hpp"

#include <algorithm>
#include <optional>

namespace bora {
namespace {

// A volume below this share of the longest edge's cube is round-off: walls of aspect ratio 1e9 still pass.
constexpr double flatness = 1e-15;

// Of the surface. A hanging node lies on its edge only to the digits of the file.
constexpr double widest_gap = 1e-5;

enum class Sense : char { positive, negative, flat, open };

// A polyhedron's faces are the file's word, while those of other shapes close by themselves.
std::optional<Sense> fault_of_faces(const Elements& cells, Index cell) {
    Vec3 sum;
    double surface = 0;
    for (int face = 0, count = face_count(Shape::polyhedron, cells.nodes[cell]); face < count; ++face) {
        const Vec3 area = face_geometry(cells.face_of(cell, Shape::polyhedron, face)).area;
        if (!(norm(area) > 0)) return Sense::flat;
        sum += area;
        surface += norm(area);
    }
    return norm(sum) > widest_gap * surface ? std::optional(Sense::open) : std::nullopt;
}

Sense sense_of(const Elements& cells, Index cell, Shape shape) {
    if (shape == Shape::polyhedron) {
        if (const auto fault = fault_of_faces(cells, cell)) return *fault;
    }
    const auto nodes = cells.nodes[cell];
    double reach_squared = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const Vec3 edge = cells.points[nodes[i]] - cells.points[nodes[0]];
        reach_squared = std::max(reach_squared, dot(edge, edge));
        for (std::size_t j = 0; j < i && shape != Shape::polyhedron; ++j) {
            if (cells.points[nodes[i]] == cells.points[nodes[j]]) return Sense::flat;
        }
    }
    const double volume = cells.cell_geometry(cell, shape).volume;
    const double box = traits(shape).dimension == 2 ? reach_squared : reach_squared * std::sqrt(reach_squared);
    if (!(std::abs(volume) > flatness * box)) return Sense::flat;
    return volume > 0 ? Sense::positive : Sense::negative;
}

void turn_inside_out(std::span<GlobalIndex> nodes, Shape shape) {
    if (traits(shape).node_count == 0) return std::reverse(nodes.begin(), nodes.end());
    std::array<GlobalIndex, 8> before{};
    std::ranges::copy(nodes, before.begin());
    for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i] = before[traits(shape).mirrored[i]];
}

}  // namespace

void orient_cells(const Communicator& world, Mesh& mesh, const Elements& cells) {
    const Index count = mesh.cells.own_count();
    std::vector<Sense> senses(count);
#pragma omp parallel for
    for (Index cell = 0; cell < count; ++cell) senses[cell] = sense_of(cells, cell, mesh.shapes[cell]);

    const auto refuse_any = [&](Sense sense, const char* fault) {
        const auto cell = std::ranges::find(senses, sense) - senses.begin();
        if (cell == count) return;
        throw InputError("{}: cell {}, a {} with a corner at {}, {}", mesh.name, mesh.cells.first() + cell + 1,
                         traits(mesh.shapes[cell]).name, to_text(cells.points[cells.nodes[cell][0]]), fault);
    };
    refuse_any(Sense::flat, "is flat, or has corners in one place and is no simpler shape");
    refuse_any(Sense::open, "is not closed: a face is missing, or turned the wrong way");
    const GlobalIndex negative = world.sum(std::ranges::count(senses, Sense::negative));
    const GlobalIndex positive = mesh.cells.total() - negative;
    if (std::min(negative, positive) == 1 && mesh.cells.total() > 2) {
        refuse_any(negative == 1 ? Sense::negative : Sense::positive, "is inverted, unlike every other cell");
    }
    for (Index cell = 0; cell < count; ++cell) {
        if (senses[cell] == Sense::negative) turn_inside_out(mesh.cell_nodes[cell], mesh.shapes[cell]);
    }
}

}  // namespace bora
