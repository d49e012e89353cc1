#include "mesh_io/formats/cgns_section.hpp"

#include <cgnslib.h>

#include <limits>
#include <utility>

namespace bora {
namespace {

constexpr std::array<std::pair<std::string_view, ElementType>, 8> families{{
    {"NODE", point_type},
    {"BAR_", line_type()},
    {"TRI_", shape_type(Shape::triangle)},
    {"QUAD_", shape_type(Shape::quadrilateral)},
    {"TETRA_", shape_type(Shape::tetrahedron)},
    {"PYRA_", shape_type(Shape::pyramid)},
    {"PENTA_", shape_type(Shape::prism)},
    {"HEXA_", shape_type(Shape::hexahedron)},
}};

std::array<ElementType, NofValidElementTypes> library_types() {
    std::array<ElementType, NofValidElementTypes> types{};
    for (int code = 0; code < NofValidElementTypes; ++code) {
        const auto library_type = static_cast<CGNS_ENUMT(ElementType_t)>(code);
        for (const auto& [prefix, type] : families) {
            if (!std::string_view(cg_ElementTypeName(library_type)).starts_with(prefix)) continue;
            types[code] = type;
            cg_npe(library_type, &types[code].node_count);
        }
    }
    return types;
}

const ElementType& type_of(GlobalIndex code, const CgnsNode& section) {
    static const auto types = library_types();
    if (code >= 0 && code < NofValidElementTypes && types[code].node_count > 0) return types[code];
    section.fail(fmt::format("unknown element type {}", code));
}

CornerTags read_corners(CgnsIntegers& connectivity, const ElementType& type) {
    CornerTags corners{};
    for (int i = 0; i < type.corner_count; ++i) corners[i] = connectivity.next();
    for (int i = type.corner_count; i < type.node_count; ++i) connectivity.next();
    return corners;
}

Range element_numbers(const CgnsNode& node) {
    const std::vector<GlobalIndex> ends = node.integers({0, 2});
    if (ends[0] < 0 || ends[1] < ends[0] - 1 || ends[1] == std::numeric_limits<GlobalIndex>::max()) {
        node.fail(fmt::format("{} to {} is not a range of elements", ends[0], ends[1]));
    }
    return {ends[0], ends[1] + 1};
}

}  // namespace

CgnsSection::CgnsSection(const CgnsNode& node, Census& census, int ngon_dimension)
    : node_(node),
      connectivity_(node.child("ElementConnectivity")),
      length_(connectivity_.size()),
      numbers_(element_numbers(node.child("ElementRange"))) {
    if (const auto rind = node.find("Rind"); rind && rind->integers({0, 2}) != std::vector<GlobalIndex>{0, 0}) {
        node.fail("Bora cannot read rind elements: export the mesh without ghost cells");
    }
    const GlobalIndex code = node.integers({0, 1})[0];
    if (code == CGNS_ENUMV(MIXED)) {
        count_mixed(census);
        return;
    }
    const ElementType& type =
        type_.emplace(code == CGNS_ENUMV(NGON_n)    ? ElementType{ngon_dimension, 0, 0, Shape::polygon}
                      : code == CGNS_ENUMV(NFACE_n) ? ElementType{ngon_dimension + 1, 0, 0, Shape::polyhedron}
                                                    : type_of(code, node));
    if (type.node_count == 0) {
        if (numbers_.size() > length_ / 2) {
            connectivity_.fail(fmt::format("its {} values are too few for {} elements", length_, numbers_.size()));
        }
    } else if (length_ % type.node_count != 0 || length_ / type.node_count != numbers_.size()) {
        connectivity_.fail(fmt::format("its {} values are not the {} elements of {} nodes that the section states",
                                       length_, numbers_.size(), type.node_count));
    }
    counts_[type.dimension] = numbers_.size();
    census.add(type, numbers_.size());
}

bool CgnsSection::lists_faces(const CgnsNode& node) { return node.integers({0, 1})[0] == CGNS_ENUMV(NFACE_n); }

std::optional<CgnsNode> CgnsSection::parents() const {
    const auto array = node_.find("ParentElements");
    return array ? array : node_.find("ParentData");
}

// Each element begins with its type in every version of CGNS, so ElementStartOffset, if it is there, adds nothing.
void CgnsSection::count_mixed(Census& census) {
    CgnsIntegers connectivity(connectivity_, {0, length_});
    for (GlobalIndex number = numbers_.first; number < numbers_.end; ++number) {
        const ElementType& type = type_of(connectivity.next(), node_);
        read_corners(connectivity, type);
        ++counts_[type.dimension];
        census.add(type, 1);
    }
    if (!connectivity.at_end()) {
        connectivity_.fail(fmt::format("it holds more than the {} elements that the section states", numbers_.size()));
    }
}

void CgnsSection::for_own_elements(int dimension, Share& share, const Visit& visit) const {
    const Range own = share.take(counts_[dimension]);
    if (own.size() == 0) return;
    if (type_ && type_->node_count == 0) return for_own_rows(own, visit);
    if (type_) {
        CgnsIntegers connectivity(connectivity_, {own.first * type_->node_count, own.end * type_->node_count});
        for (GlobalIndex i = own.first; i < own.end; ++i) {
            const CornerTags corners = read_corners(connectivity, *type_);
            visit(numbers_.first + i, type_->shape, std::span(corners).first(type_->corner_count));
        }
        return;
    }
    CgnsIntegers connectivity(connectivity_, {0, length_});
    for (GlobalIndex number = numbers_.first, passed = 0; passed < own.end; ++number) {
        const ElementType& type = type_of(connectivity.next(), node_);
        const CornerTags corners = read_corners(connectivity, type);
        if (type.dimension == dimension && passed++ >= own.first)
            visit(number, type.shape, std::span(corners).first(type.corner_count));
    }
}

// Since CGNS 4, and in 3.4.0, a second array tells where the rows start. Before, each began with its length.
void CgnsSection::for_own_rows(Range own, const Visit& visit) const {
    const auto starts = node_.find("ElementStartOffset");
    const std::vector<GlobalIndex> offsets =
        starts ? starts->integers({own.first, own.end + 1}) : std::vector<GlobalIndex>{0};
    if (offsets.front() < 0 || offsets.back() > length_ || !std::ranges::is_sorted(offsets)) {
        starts->fail("its values do not ascend within the connectivity");
    }
    CgnsIntegers connectivity(connectivity_, {offsets.front(), length_});
    std::vector<GlobalIndex> row;
    for (GlobalIndex i = starts ? own.first : 0; i < own.end; ++i) {
        const GlobalIndex size = starts ? offsets[i - own.first + 1] - offsets[i - own.first] : connectivity.next();
        if (size < 2 || size > static_cast<GlobalIndex>(max_cell_faces)) {
            node_.fail(fmt::format("element {} has {} entries; the limits are 2 and {}", numbers_.first + i, size,
                                   max_cell_faces));
        }
        row.resize(size);
        for (GlobalIndex& entry : row) entry = connectivity.next();
        if (i >= own.first) visit(numbers_.first + i, type_->shape, row);
    }
}

}  // namespace bora
