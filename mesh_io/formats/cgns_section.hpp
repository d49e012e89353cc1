#pragma once

#include <functional>

#include "mesh_io/formats/cgns_node.hpp"

namespace bora {

// An Elements_t node, of one type, MIXED, NGON_n or NFACE_n.
class CgnsSection {
public:
    // Gets an element's number in the zone, its shape and its corners, or for NFACE_n its faces.
    using Visit = std::function<void(GlobalIndex, Shape, std::span<const GlobalIndex>)>;

    // Adds the section's elements to the census. NGON_n elements are faces in 3D; in 2D, cells or edges.
    CgnsSection(const CgnsNode& node, Census& census, int ngon_dimension);

    static bool lists_faces(const CgnsNode& node);
    [[nodiscard]] bool lists_faces() const { return lists_faces(node_); }
    [[nodiscard]] std::optional<CgnsNode> parents() const;

    [[nodiscard]] const CgnsNode& node() const { return node_; }
    [[nodiscard]] Range numbers() const { return numbers_; }

    // Passes the elements of one dimension through the share, and visits this rank's.
    void for_own_elements(int dimension, Share& share, const Visit& visit) const;

private:
    void count_mixed(Census& census);
    void for_own_rows(Range own, const Visit& visit) const;

    CgnsNode node_, connectivity_;
    GlobalIndex length_ = 0;  // of the connectivity
    Range numbers_;
    std::optional<ElementType> type_;      // empty if MIXED; without a node count if the rows vary
    std::array<GlobalIndex, 4> counts_{};  // by dimension
};

}  // namespace bora
