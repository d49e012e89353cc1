#pragma once

#include <map>
#include <optional>
#include <string>

#include "mesh_io/formats/slice.hpp"
#include "mesh_io/formats/token_file.hpp"

namespace bora {

// One file of an OpenFOAM polyMesh, past its header.
class FoamFile : public TokenFile {
public:
    explicit FoamFile(const MeshPath& path);

    [[nodiscard]] const std::string& class_name() const { return class_name_; }

    // From '{' to '}': the first word of each value.
    std::map<std::string, std::string> dictionary();

    // Passes a list's count and opening bracket, and returns the count. Its items are at least this long.
    GlobalIndex open_list(GlobalIndex item_bytes, const char* items);

    // Passes the rest of an open list, where `bytes_left` is its length if the file is binary.
    void close_list(GlobalIndex bytes_left);

    // The same for a list of labels. labels() returns some of them, and closes it.
    GlobalIndex open_labels();
    std::vector<GlobalIndex> labels(Range part);

private:
    GlobalIndex count_items();

    std::string class_name_;
    GlobalIndex count_ = 0;
    bool is_open_ = false;
    std::optional<GlobalIndex> uniform_label_;
};

}  // namespace bora
