#pragma once

#include <span>

#include "mesh_io/formats/cgns_section.hpp"

namespace bora {

// Indices count from 1, and those that a zone lacks are 1.
using Ijk = std::array<GlobalIndex, 3>;

// The indices between two corners, which are both included and may come in any order.
struct IjkRange {
    Ijk first{1, 1, 1}, last{1, 1, 1};

    [[nodiscard]] GlobalIndex length(int axis) const { return std::abs(last[axis] - first[axis]) + 1; }
    [[nodiscard]] GlobalIndex size() const { return length(0) * length(1) * length(2); }
    [[nodiscard]] bool contains(const Ijk& index) const;

    // Counted from 0 at `first`, with i running fastest.
    [[nodiscard]] Ijk at(GlobalIndex position) const;
    [[nodiscard]] GlobalIndex position_of(const Ijk& index) const;
};

// A Zone_t node. An unstructured zone's vertices have one index.
struct CgnsZone {
    CgnsNode node;
    std::string base_name;
    int index_count = 1;
    IjkRange vertices;
    GlobalIndex nodes_before = 0;  // in the zones before it

    Census census;                      // a structured zone's faces are those of its sides
    std::vector<CgnsSection> sections;  // in the order of their element numbers
    bool has_only_faces = false;        // then its cells are the faces' parents

    CgnsZone(CgnsNode zone, std::string base, GlobalIndex cell_dimension);

    [[nodiscard]] bool is_structured() const { return index_count > 1; }
    [[nodiscard]] GlobalIndex tag_of(const Ijk& vertex) const {
        return nodes_before + vertices.position_of(vertex) + 1;
    }
    [[nodiscard]] std::vector<GlobalIndex> tags_of(std::span<const GlobalIndex> numbers) const;

    // Of a structured zone, each by its lowest vertex: the cells, and the faces of the side where an index is `level`.
    [[nodiscard]] IjkRange cells() const;
    [[nodiscard]] IjkRange side(int axis, GlobalIndex level) const;

    // Both pass the zone's items through the share, and add this rank's. The second is for a structured zone.
    void read_nodes(Share& share, MeshFile& mesh) const;
    void read_cells(Share& share, MeshFile& mesh) const;
};

}  // namespace bora
