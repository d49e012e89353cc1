#include "mesh_io/formats/gmsh_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

namespace bora {
namespace {

constexpr const char* how_to_export = "save it with \"gmsh FILE -save -format msh41 -o NEW.msh\"";

// By Gmsh's type number: complete and serendipity elements up to the fifth order.
constexpr auto element_types = [] {
    struct Variant {
        int code, node_count;
    };
    std::array<ElementType, 138> types{};
    const auto add = [&](ElementType type, std::initializer_list<Variant> variants) {
        for (const Variant variant : variants) {
            type.node_count = variant.node_count;
            types[variant.code] = type;
        }
    };
    // clang-format off
    add(point_type, {{15, 1}});
    add(line_type(), {{1, 2}, {8, 3}, {26, 4}, {27, 5}, {28, 6}});
    add(shape_type(Shape::triangle),
        {{2, 3}, {9, 6}, {21, 10}, {23, 15}, {25, 21}, {20, 9}, {22, 12}, {24, 15}});
    add(shape_type(Shape::quadrilateral),
        {{3, 4}, {10, 9}, {36, 16}, {37, 25}, {38, 36}, {16, 8}, {39, 12}, {40, 16}, {41, 20}});
    add(shape_type(Shape::tetrahedron),
        {{4, 4}, {11, 10}, {29, 20}, {30, 35}, {31, 56}, {137, 16}, {32, 22}, {33, 28}});
    add(shape_type(Shape::pyramid),
        {{7, 5}, {14, 14}, {118, 30}, {119, 55}, {120, 91}, {19, 13}, {125, 21}, {126, 29}, {127, 37}});
    add(shape_type(Shape::prism),
        {{6, 6}, {13, 18}, {90, 40}, {91, 75}, {106, 126}, {18, 15}, {111, 24}, {112, 33}, {113, 42}});
    add(shape_type(Shape::hexahedron),
        {{5, 8}, {12, 27}, {92, 64}, {93, 125}, {94, 216}, {17, 20}, {99, 32}, {100, 44}, {101, 56}});
    // clang-format on
    return types;
}();

}  // namespace

GmshInput::GmshInput(const MeshPath& path) : InputFile(path) {
    const Position start = position();
    next_line();
    if (!rest().starts_with('$')) fail_expecting("Gmsh's $MeshFormat");
    seek(start);
    for (std::string name = next_section(); name != "MeshFormat"; name = next_section()) {
        if (name.empty() || name == "NOD" || name == "Nodes") {
            fail(fmt::format("$MeshFormat is missing; if the file is in Gmsh's format 1, {}", how_to_export));
        }
        skip_section(name);
    }
    read_format();
}

void GmshInput::read_format() {
    next_line();
    const auto version = number<double>();
    if (version != 2.2 && version != 4.1) {
        fail(fmt::format("the file is in Gmsh's format {}, and Bora reads 2.2 and 4.1: {}", version, how_to_export));
    }
    major_version_ = static_cast<int>(version);
    is_binary_ = number<int>() != 0;
    const int data_size = number<int>();  // of a real in version 2, and of a size in version 4
    if (is_binary_) {
        if (major_version_ == 4) size_bytes_ = data_size;
        if (data_size != real_bytes && data_size != size_bytes_) fail("binary reals must have 8 bytes");
        if (size_bytes_ != 4 && size_bytes_ != 8) fail("binary sizes must have 4 or 8 bytes");
        report_byte_offsets();
        if (integer() != 1) fail("the file has another byte order, or was copied as text: save it again, as text");
    }
    end_section("MeshFormat");
}

std::string GmshInput::next_section() {
    if (!try_next_line()) return {};
    if (!rest().starts_with('$') || rest().size() == 1 || is_blank(rest()[1]))
        fail_expecting("a section such as $Nodes");
    return std::string(rest().substr(1, rest().find_first_of(" \t\r") - 1));
}

void GmshInput::skip_section(std::string_view name) {
    const std::string end = fmt::format("$End{}", name);
    do {
        if (!try_next_line()) fail(fmt::format("the file ends without {}: it may be truncated", end));
    } while (!rest().ends_with(end));
}

void GmshInput::end_section(std::string_view name) {
    const std::string end = fmt::format("$End{}", name);
    next_line();
    if (rest() != end) fail_expecting(end + " after the stated number of entries");
}

void GmshInput::skip_records(GlobalIndex count, GlobalIndex record_bytes) {
    if (is_binary_) return skip_bytes(count * record_bytes);
    for (; count > 0; --count) {
        next_line();
        if (rest().starts_with('$')) fail_expecting(fmt::format("{} more line(s)", count));
    }
}

void GmshInput::skip_fields(GlobalIndex count, GlobalIndex field_bytes) {
    if (is_binary_) return skip_bytes(count * field_bytes);
    for (; count > 0; --count) {
        const std::size_t end = rest().find_first_of(" \t", rest().find_first_not_of(" \t"));
        drop(std::min(end, rest().size()));
    }
}

ElementType GmshInput::element_type() {
    const int code = integer();
    if (code < 0 || code >= count_of(element_types) || element_types[code].node_count == 0) {
        fail(fmt::format("unknown element type {}; Bora reads the standard shapes up to the fifth order", code));
    }
    return element_types[code];
}

}  // namespace bora
