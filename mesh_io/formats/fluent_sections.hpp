#pragma once

#include <map>
#include <string>

#include "mesh_io/formats/slice.hpp"
#include "mesh_io/formats/token_file.hpp"

namespace bora {

// What one pass over a Fluent file finds. The format is in the appendix "Mesh File Format" of Fluent's user's guide.
struct FluentSections {
    // A zone's nodes or faces.
    struct List {
        GlobalIndex zone;
        Range numbers;
        GlobalIndex type;   // of a face zone's boundary condition
        GlobalIndex width;  // coordinates of a node, nodes of a face; 0 if unstated
        InputFile::Position start;
        TokenFile::Encoding encoding;
    };

    struct Zone {
        std::string kind, name;
    };

    int dimension = 0;
    std::vector<List> nodes, faces;
    GlobalIndex cell_count = 0;
    bool has_idle_cells = false;      // dead ones, or the parents of refined ones
    std::vector<Range> parent_faces;  // which their children replace
    std::map<GlobalIndex, Zone> zones;

    explicit FluentSections(TokenFile& file);
};

}  // namespace bora
