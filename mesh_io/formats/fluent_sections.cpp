#include "mesh_io/formats/fluent_sections.hpp"

namespace bora {
namespace {

// A binary section's index is that of the text one, plus 2000 for single precision or 3000 for double.
enum Section : int {
    dimension_section = 2,
    node_section = 10,
    cell_section = 12,
    face_section = 13,
    zone_section = 39,
    mesher_zone_section = 45,
    cell_tree_section = 58,
    face_tree_section = 59,
    interface_parents_section = 61,
};

constexpr GlobalIndex dead_zone = 0, inactive_zone = 32;
constexpr GlobalIndex polygonal_faces = 5;

std::array<GlobalIndex, 5> read_header(TokenFile& file) {
    std::array<GlobalIndex, 5> header{};
    file.expect('(');
    for (std::size_t i = 0; !file.take(')'); ++i) {
        const GlobalIndex value = file.text_integer(16);
        if (i < header.size()) header[i] = value;
    }
    return header;
}

// Fluent's integers have four bytes, and some converters' eight. A face's second word is never 0 in the former.
TokenFile::Encoding encoding_of(TokenFile& file, GlobalIndex index) {
    if (index < 1000) return {.base = 16};
    const bool is_wide = file.ahead(8).size() >= 8 && file.ahead(8).substr(4, 4) == std::string_view("\0\0\0\0", 4);
    return {is_wide ? 8 : 4, index < 3000 ? 4 : 8};
}

// Returns whether it has left a body's bracket open. A section without a body just declares counts.
bool note_list(TokenFile& file, GlobalIndex index, std::vector<FluentSections::List>& lists) {
    const auto [zone, first, last, type, width] = read_header(file);
    if (!file.take('(')) return false;
    if (zone == 0 || last < first) return true;
    const bool has_faces = index % 1000 == face_section;
    file.plausible_count(last - first + 1, 4, has_faces ? "faces" : "nodes");
    lists.push_back({zone,
                     {first, last + 1},
                     type,
                     has_faces && width == polygonal_faces ? 0 : width,
                     file.position(),
                     encoding_of(file, index)});
    return true;
}

// Alone in the file, this number is decimal.
void note_zone(TokenFile& file, FluentSections& sections) {
    file.expect('(');
    FluentSections::Zone& zone = sections.zones[file.text_integer()];
    zone.kind = file.word();
    zone.name = file.peek() == ')' ? "" : file.word();
    file.skip_bracket();
}

bool note_section(TokenFile& file, GlobalIndex index, FluentSections& sections) {
    switch (index % 1000) {
        case dimension_section:
            sections.dimension = static_cast<int>(std::clamp<GlobalIndex>(file.text_integer(), 1, 4));
            break;
        case node_section:
            return note_list(file, index, sections.nodes);
        case face_section:
            return note_list(file, index, sections.faces);
        case cell_section: {
            const auto [zone, first, last, type, shape] = read_header(file);
            sections.cell_count = std::max(sections.cell_count, last);
            if (zone != 0 && (type == dead_zone || type == inactive_zone)) sections.has_idle_cells = true;
            break;
        }
        case zone_section:
        case mesher_zone_section:
            note_zone(file, sections);
            break;
        case cell_tree_section:
            sections.has_idle_cells = true;
            break;
        case face_tree_section: {
            const auto header = read_header(file);
            sections.parent_faces.push_back({header[0], header[1] + 1});
            break;
        }
        case interface_parents_section:
            file.fail("the mesh has non-conformal interfaces, which Bora cannot join: export a conformal one");
        default:
            break;
    }
    return false;
}

}  // namespace

FluentSections::FluentSections(TokenFile& file) {
    while (file.peek() != EOF) {
        if (!file.take('(')) file.fail_at_token("'(', which starts a Fluent section");
        const GlobalIndex index = file.text_integer();
        const bool is_in_body = note_section(file, index, *this);
        if (index >= 2000 && (is_in_body || file.peek() != ')')) {
            file.report_byte_offsets();
            file.skip_past("End of Binary Section");
        } else if (is_in_body) {
            file.skip_bracket();
        }
        file.skip_bracket();
    }
    if (nodes.empty() || faces.empty()) {
        file.fail(fmt::format("the file ends without {}: it is truncated, or not a Fluent mesh",
                              nodes.empty() ? "nodes" : "faces"));
    }
    if (dimension == 0) dimension = static_cast<int>(std::clamp<GlobalIndex>(nodes[0].width, 1, 4));
    if (dimension != 2 && dimension != 3) file.fail("the Fluent mesh must state its dimension, as (2 2) or (2 3)");
}

}  // namespace bora
