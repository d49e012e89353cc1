#include "mesh_io/formats/cgns_zone.hpp"

namespace bora {
namespace {

constexpr double most_vertices = 1e15;  // keeps products of sizes from overflowing

std::vector<CgnsSection> read_sections(const CgnsNode& zone, Census& census, GlobalIndex cell_dimension) {
    const std::vector<CgnsNode> nodes = zone.children("Elements_t");
    const bool has_nface =
        std::ranges::any_of(nodes, [](const CgnsNode& node) { return CgnsSection::lists_faces(node); });
    std::vector<CgnsSection> sections;
    sections.reserve(nodes.size());
    for (const CgnsNode& node : nodes) sections.emplace_back(node, census, cell_dimension == 2 && has_nface ? 1 : 2);
    std::erase_if(sections, [](const CgnsSection& section) { return section.numbers().size() == 0; });
    std::ranges::sort(sections, {}, [](const CgnsSection& section) { return section.numbers().first; });
    for (std::size_t i = 1; i < sections.size(); ++i) {
        if (sections[i].numbers().first >= sections[i - 1].numbers().end) continue;
        sections[i].node().fail(fmt::format("its element numbers overlap those of {}", sections[i - 1].node().name()));
    }
    return sections;
}

void require_sane(const IjkRange& range, const CgnsNode& node) {
    double count = 1;
    for (int axis = 0; axis < 3; ++axis) {
        count *= std::max(0.0, static_cast<double>(range.last[axis]) - static_cast<double>(range.first[axis]) + 1);
    }
    if (count < 1 || count > most_vertices) node.fail("its sizes are impossible");
}

// The vertices, and the rind planes around them.
IjkRange stored_vertices(const CgnsZone& zone, const CgnsNode& grid) {
    IjkRange stored = zone.vertices;
    if (const auto rind = grid.find("Rind")) {
        const std::vector<GlobalIndex> planes = rind->integers({0, 2 * zone.index_count});
        if (std::ranges::min(planes) < 0 || std::ranges::max(planes) > zone.vertices.size()) {
            rind->fail("its sizes are impossible");
        }
        for (int axis = 0; axis < zone.index_count; ++axis) {
            stored.first[axis] -= planes[2 * axis];
            stored.last[axis] += planes[2 * axis + 1];
        }
        require_sane(stored, *rind);
    }
    return stored;
}

std::vector<CgnsNode> coordinate_arrays(const CgnsNode& grid, GlobalIndex count) {
    std::vector<CgnsNode> axes{grid.child("CoordinateX"), grid.child("CoordinateY")};
    if (const auto z = grid.find("CoordinateZ")) axes.push_back(*z);
    for (const CgnsNode& axis : axes) {
        if (axis.size() != count)
            axis.fail(fmt::format("it has {} values for the zone's {} nodes", axis.size(), count));
    }
    return axes;
}

ElementType structured_cell(const CgnsZone& zone) {
    return shape_type(zone.vertices.last[2] > 1 ? Shape::hexahedron : Shape::quadrilateral);
}

}  // namespace

bool IjkRange::contains(const Ijk& index) const {
    for (int axis = 0; axis < 3; ++axis) {
        const auto [lowest, highest] = std::minmax(first[axis], last[axis]);
        if (index[axis] < lowest || index[axis] > highest) return false;
    }
    return true;
}

Ijk IjkRange::at(GlobalIndex position) const {
    Ijk index = first;
    for (int axis = 0; axis < 3; position /= length(axis++)) {
        index[axis] += (last[axis] < first[axis] ? -1 : 1) * (position % length(axis));
    }
    return index;
}

GlobalIndex IjkRange::position_of(const Ijk& index) const {
    const auto steps = [&](int axis) { return std::abs(index[axis] - first[axis]); };
    return steps(0) + length(0) * (steps(1) + length(1) * steps(2));
}

CgnsZone::CgnsZone(CgnsNode zone, std::string base, GlobalIndex cell_dimension)
    : node(std::move(zone)), base_name(std::move(base)) {
    const auto type = node.find("ZoneType");
    if (!type || type->text() != "Unstructured") {
        if (node.size() != 6 && node.size() != 9) node.fail("a structured zone must have two or three indices");
        index_count = static_cast<int>(node.size() / 3);
    }
    std::ranges::copy(node.integers({0, index_count}), vertices.last.begin());
    require_sane(vertices, node);
    const CgnsNode grid = node.child("GridCoordinates");
    coordinate_arrays(grid, stored_vertices(*this, grid).size());  // before any memory is reserved for these sizes
    if (!is_structured()) {
        sections = read_sections(node, census, cell_dimension);
        has_only_faces = cell_dimension == 3 && census.dimension() == 2 && census.faces().elements == 0 &&
                         std::ranges::any_of(sections, [](const CgnsSection& it) { return it.parents().has_value(); });
        if (!has_only_faces) return;
        const GlobalIndex cell_count = node.integers({1, 2})[0];
        if (cell_count < 0 || cell_count > census.cells().elements) node.fail("its sizes are impossible");
        census.add(shape_type(Shape::polyhedron), cell_count);
        return;
    }
    if (vertices.last[0] == 1 || vertices.last[1] == 1) node.fail("it has one vertex along i or j, so it has no cells");
    const ElementType cell = structured_cell(*this);
    census.add(cell, cells().size());
    for (int axis = 0; axis < cell.dimension; ++axis) {
        census.add(cell.dimension == 3 ? shape_type(Shape::quadrilateral) : line_type(), 2 * side(axis, 1).size());
    }
}

std::vector<GlobalIndex> CgnsZone::tags_of(std::span<const GlobalIndex> numbers) const {
    std::vector<GlobalIndex> tags(numbers.begin(), numbers.end());
    for (GlobalIndex& number : tags) {
        if (number < 1 || number > vertices.last[0]) {
            node.fail(fmt::format("an element uses node {}, and the zone has {}", number, vertices.last[0]));
        }
        number += nodes_before;
    }
    return tags;
}

IjkRange CgnsZone::cells() const {
    IjkRange range = vertices;
    for (GlobalIndex& last : range.last) last = std::max<GlobalIndex>(1, last - 1);
    return range;
}

IjkRange CgnsZone::side(int axis, GlobalIndex level) const {
    IjkRange range = cells();
    range.first[axis] = range.last[axis] = level;
    return range;
}

void CgnsZone::read_nodes(Share& share, MeshFile& mesh) const {
    const Range own = share.take(vertices.size());
    if (own.size() == 0) return;
    const CgnsNode grid = node.child("GridCoordinates");
    const IjkRange stored = stored_vertices(*this, grid);
    const std::vector<CgnsNode> axes = coordinate_arrays(grid, stored.size());
    const auto place_of = [&](GlobalIndex vertex) { return stored.position_of(vertices.at(vertex)); };
    for (GlobalIndex first = own.first; first < own.end; first += cgns_chunk) {
        const GlobalIndex end = std::min(own.end, first + cgns_chunk);
        const Range chunk{place_of(first), place_of(end - 1) + 1};
        const auto x = axes[0].reals(chunk);
        const auto y = axes[1].reals(chunk);
        const auto z = axes.size() == 3 ? axes[2].reals(chunk) : std::vector<double>(x.size());
        for (GlobalIndex vertex = first; vertex < end; ++vertex) {
            const GlobalIndex i = place_of(vertex) - chunk.first;
            mesh.node_tags.push_back(nodes_before + vertex + 1);
            add_point(mesh, {x[i], y[i], z[i]}, grid);
        }
    }
}

void CgnsZone::read_cells(Share& share, MeshFile& mesh) const {
    const IjkRange all = cells();
    const Range own = share.take(all.size());
    const GlobalIndex row = vertices.length(0);
    const GlobalIndex plane = row * vertices.length(1);
    for (GlobalIndex cell = own.first; cell < own.end; ++cell) {
        const GlobalIndex low = tag_of(all.at(cell));
        const GlobalIndex high = low + plane;
        add_cell(mesh, structured_cell(*this),
                 {low, low + 1, low + row + 1, low + row, high, high + 1, high + row + 1, high + row});
    }
}

}  // namespace bora
