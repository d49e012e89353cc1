#include "mesh_io/polyhedra.hpp"

#include <optional>
#include <tuple>

namespace bora {
namespace {

using Faces = Ragged<GlobalIndex>;
using Nodes = std::vector<GlobalIndex>;

constexpr const char* not_closed = "its faces do not close";

// Where faces meet: an edge, or in 2D a corner. Two faces that agree pass it in opposite directions.
struct Joint {
    GlobalIndex low, high;
    int direction;
    Index face;

    [[nodiscard]] auto place() const { return std::tie(low, high); }
};

std::vector<Joint> joints_of(const Faces& faces) {
    std::vector<Joint> joints;
    for (Index face = 0; face < count_of(faces); ++face) {
        const auto nodes = faces[face];
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const GlobalIndex from = nodes[i];
            const GlobalIndex to = nodes[(i + 1) % nodes.size()];
            joints.push_back(nodes.size() == 2
                                 ? Joint{from, from, i == 0 ? 1 : -1, face}
                                 : Joint{std::min(from, to), std::max(from, to), from < to ? 1 : -1, face});
        }
    }
    std::ranges::sort(joints, {}, &Joint::place);
    return joints;
}

// Joints of more or fewer than two faces, as at a hanging node, tell nothing.
void turn_stray_faces(Faces& faces) {
    const std::vector<Joint> joints = joints_of(faces);
    const auto meet = [&](std::size_t i) {
        return i + 1 < joints.size() && joints[i].place() == joints[i + 1].place();
    };
    std::vector<std::size_t> pairs;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (meet(i) && !meet(i + 1) && (i == 0 || !meet(i - 1))) pairs.push_back(i);
    }
    if (std::ranges::none_of(pairs, [&](auto i) { return joints[i].direction == joints[i + 1].direction; })) return;

    std::vector<int> senses(faces.size());
    senses[0] = 1;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (const std::size_t i : pairs) {
            int& a = senses[joints[i].face];
            int& b = senses[joints[i + 1].face];
            if ((a == 0) == (b == 0)) continue;
            (a == 0 ? a : b) = -(a + b) * joints[i].direction * joints[i + 1].direction;
            has_spread = true;
        }
    }
    const int stray = std::ranges::count(senses, 1) < std::ranges::count(senses, -1) ? 1 : -1;
    for (std::size_t face = 0; face < faces.size(); ++face) {
        if (senses[face] == stray) std::ranges::reverse(faces[face]);
    }
}

// The corner that follows `from` and `to` in the face that passes them in this order, or -1.
GlobalIndex corner_after(const Faces& faces, GlobalIndex from, GlobalIndex to) {
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const auto nodes = faces[face];
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (nodes[i] == from && nodes[(i + 1) % nodes.size()] == to) return nodes[(i + 2) % nodes.size()];
        }
    }
    return -1;
}

bool has_face(const Faces& faces, const Corners<GlobalIndex>& face) {
    for (int i = 0; i < face.size; ++i) {
        if (corner_after(faces, face[i], face[(i + 1) % face.size]) != face[(i + 2) % face.size]) return false;
    }
    return true;
}

// Guesses the shape from the counts, climbs from a base along the edges, and checks the guess.
std::optional<Nodes> standard_nodes(const Faces& faces) {
    struct Counts {
        std::size_t faces, corners, base;
        Shape shape;
    };
    constexpr std::array<Counts, 4> known{{{4, 12, 3, Shape::tetrahedron},
                                           {5, 16, 4, Shape::pyramid},
                                           {5, 18, 3, Shape::prism},
                                           {6, 24, 4, Shape::hexahedron}}};
    for (const auto& [count, corners, base_size, shape] : known) {
        if (faces.size() != count || faces.values.size() != corners) continue;
        std::size_t base = 0;
        while (base < count && faces[base].size() != base_size) ++base;
        if (base == count) break;
        Nodes nodes(faces[base].rbegin(), faces[base].rend());
        for (std::size_t i = 0; count_of(nodes) < traits(shape).node_count; ++i) {
            nodes.push_back(corner_after(faces, nodes[(i + base_size - 1) % base_size], nodes[i]));
        }
        for (int face = 0; face < traits(shape).face_count; ++face) {
            if (!has_face(faces, corners_of<GlobalIndex>(shape, face, nodes))) return {};
        }
        if (!has_repeats(nodes)) return nodes;
    }
    return {};
}

// Empty unless the edges form one loop.
Nodes ring_of(const Faces& edges) {
    Nodes ring{edges[0][0]};
    while (ring.size() <= edges.size()) {
        std::size_t edge = 0;
        while (edge < edges.size() && edges[edge][0] != ring.back()) ++edge;
        if (edge == edges.size()) return {};
        ring.push_back(edges[edge][1]);
    }
    if (ring.back() != ring.front()) return {};
    ring.pop_back();
    return has_repeats(ring) ? Nodes() : ring;
}

}  // namespace

const char* append_cell(int dimension, const Ragged<GlobalIndex>& faces, std::vector<Shape>& shapes,
                        Ragged<GlobalIndex>& cell_nodes) {
    static_assert(max_cell_faces == 1000 && max_cell_corners == 10000);
    if (faces.size() > max_cell_faces) return "it has more faces than the limit of 1000";
    if (faces.values.size() > max_cell_corners) return "its faces have more corners in all than the limit of 10000";
    Faces proper;
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const Corners<GlobalIndex> corners = without_repeats(faces[face]);
        if (corners.size < dimension) continue;
        if (dimension == 2 && corners.size > 2) return "a face in 2D has more than two nodes";
        if (has_repeats(corners)) return "a face passes through one node twice";
        proper.push_back(corners);
    }
    if (count_of(proper) <= dimension) return "it has too few faces";
    turn_stray_faces(proper);

    if (const auto nodes = dimension == 2 ? ring_of(proper) : standard_nodes(proper)) {
        if (nodes->empty()) return not_closed;
        cell_nodes.push_back(*nodes);
    } else {
        for (std::size_t face = 0; face < proper.size(); ++face) {
            cell_nodes.values.insert(cell_nodes.values.end(), proper[face].begin(), proper[face].end());
            cell_nodes.values.push_back(proper[face].front());
        }
        cell_nodes.end_row();
    }
    shapes.push_back(shape_of(dimension, cell_nodes[cell_nodes.size() - 1].size()));
    return nullptr;
}

}  // namespace bora
