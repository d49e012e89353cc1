#pragma once

#include <cstdint>
#include <string>

#include "mesh_io/formats/element_type.hpp"
#include "mesh_io/formats/input_file.hpp"
#include "mesh_io/mesh_file.hpp"

namespace bora {

// The records of a Gmsh file: lines in a text file, packed values in a binary one.
class GmshInput : public InputFile {
public:
    static constexpr GlobalIndex int_bytes = 4, real_bytes = 8;

    // Reads up to the end of $MeshFormat.
    explicit GmshInput(const MeshPath& path);

    [[nodiscard]] bool is_binary() const { return is_binary_; }
    [[nodiscard]] int major_version() const { return major_version_; }
    [[nodiscard]] GlobalIndex size_bytes() const { return size_bytes_; }

    // The name after the $, or nothing at the end of the file.
    std::string next_section();
    void skip_section(std::string_view name);
    void end_section(std::string_view name);

    void next_record() {
        if (!is_binary_) next_line();
    }
    void skip_records(GlobalIndex count, GlobalIndex record_bytes);
    void skip_fields(GlobalIndex count, GlobalIndex field_bytes);
    // Passes the unread end of a record, which a text file leaves behind with the line.
    void skip_tail(GlobalIndex bytes) {
        if (is_binary_ && bytes > 0) skip_bytes(bytes);
    }
    GlobalIndex plausible_records(GlobalIndex count, GlobalIndex record_bytes, const char* items) const {
        return plausible_count(count, is_binary_ ? record_bytes : 2, items);
    }

    int integer() { return is_binary_ ? raw<std::int32_t>() : number<int>(); }
    double real() { return is_binary_ ? raw<double>() : number<double>(); }
    // A count, or the tag of a node or element.
    GlobalIndex size() {
        if (!is_binary_) return number<GlobalIndex>();
        return size_bytes_ == int_bytes ? raw<std::uint32_t>() : raw<std::int64_t>();
    }

    GlobalIndex node_tag() {
        const GlobalIndex tag = size();
        if (tag < 0) fail("a node's number is negative");
        return tag;
    }
    Vec3 point() { return {real(), real(), real()}; }
    // The sign only gives an orientation.
    GlobalIndex physical_group() { return std::abs(GlobalIndex{integer()}); }
    ElementType element_type();

    // Ends an element's record.
    CornerTags corners(const ElementType& type) {
        CornerTags tags{};
        for (int i = 0; i < type.corner_count; ++i) tags[i] = size();
        skip_tail((type.node_count - type.corner_count) * size_bytes_);
        return tags;
    }

private:
    void read_format();

    bool is_binary_ = false;
    int major_version_ = 0;
    GlobalIndex size_bytes_ = int_bytes;
};

}  // namespace bora
