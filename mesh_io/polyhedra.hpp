#pragma once

#include <algorithm>
#include <vector>

#include "mesh_io/cell_faces.hpp"
#include "support/ragged.hpp"

namespace bora {

bool has_repeats(const std::ranges::range auto& nodes) {
    std::vector<GlobalIndex> sorted(nodes.begin(), nodes.end());
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) != sorted.end();
}

// Makes a cell of its faces, in 2D its edges, and appends it. Faces that run against most of the others are turned,
// and a cell that has a standard shape gets it. Returns what is wrong with the faces, or nothing.
const char* append_cell(int dimension, const Ragged<GlobalIndex>& faces, std::vector<Shape>& shapes,
                        Ragged<GlobalIndex>& cell_nodes);

}  // namespace bora
