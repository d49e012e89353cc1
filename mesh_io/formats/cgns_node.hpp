// The tree of a CGNS file, through the cgio calls: unlike cg_open, they read files of any version.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mesh_io/formats/mesh_path.hpp"
#include "mesh_io/formats/slice.hpp"

namespace bora {

class CgnsFile;

// Valid while its file is open. Every fault is an InputError that names the node.
class CgnsNode {
public:
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::vector<CgnsNode> children(std::string_view label) const;
    [[nodiscard]] std::optional<CgnsNode> find(std::string_view name) const;
    [[nodiscard]] CgnsNode child(std::string_view name) const;

    // The number of values. The last one is read, to show that the file holds them all.
    [[nodiscard]] GlobalIndex size() const;
    // Values counted from 0, from integers or reals of either width.
    [[nodiscard]] std::vector<GlobalIndex> integers(Range range) const;
    [[nodiscard]] std::vector<double> reals(Range range) const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_if_any() const { return data_type() == "C1" ? text() : ""; }

    [[nodiscard]] std::string place() const;  // the file and the node, to start a message
    [[noreturn]] void fail(std::string_view problem) const;

private:
    friend class CgnsFile;
    CgnsNode(const CgnsFile& file, double id) : file_(&file), id_(id) {}

    [[nodiscard]] std::vector<CgnsNode> all_children() const;
    [[nodiscard]] std::string data_type() const;
    [[nodiscard]] std::vector<GlobalIndex> dimensions() const;
    template <class Value, class Stored>
    [[nodiscard]] std::vector<Value> read_as(Range range) const;
    void read(Range range, void* values) const;
    void check(int status) const;

    const CgnsFile* file_;
    double id_;
    std::string name_, label_, path_;
};

class CgnsFile {
public:
    explicit CgnsFile(const MeshPath& path);
    CgnsFile(const CgnsFile&) = delete;
    CgnsFile& operator=(const CgnsFile&) = delete;
    ~CgnsFile();

    [[nodiscard]] CgnsNode root() const;

private:
    friend class CgnsNode;
    std::string name_;
    int handle_ = 0;
    int storage_ = 0;
};

// How many values are read at a time.
constexpr GlobalIndex cgns_chunk = 1 << 16;

// Part of an array of integers, one after another.
class CgnsIntegers {
public:
    CgnsIntegers(const CgnsNode& array, Range range) : array_(array), unread_(range) {}

    [[nodiscard]] bool at_end() const { return cursor_ == chunk_.size() && unread_.size() == 0; }
    GlobalIndex next() {
        if (cursor_ == chunk_.size()) refill();
        return chunk_[cursor_++];
    }

private:
    void refill();

    const CgnsNode& array_;
    Range unread_;
    std::vector<GlobalIndex> chunk_;
    std::size_t cursor_ = 0;
};

}  // namespace bora
