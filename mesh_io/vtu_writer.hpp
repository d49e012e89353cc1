#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "support/atomic_file.hpp"
#include "support/communicator.hpp"
#include "support/vec3.hpp"

namespace bora {

// This rank's run of a grid's points and cells. Both are numbered rank after rank.
struct VtuGrid {
    std::span<const Vec3> points;
    const Ragged<GlobalIndex>& cells;  // global point numbers, in the order of shape.hpp
    int dimension = 3;                 // of the cells: 1, 2 or 3
    double time = 0;
    bool is_single = false;  // the precision of the fields
};

struct CellField {
    std::string name;
    int components = 1;
    std::function<double(Index cell, int component)> value;
};

// Collective and atomic. The file has one piece, and the same bytes on any number of ranks.
void write_vtu(const Communicator& world, const std::filesystem::path& path, const VtuGrid& grid,
               std::span<const CellField> fields);

// The collective half of write_vtu(). The result writes this rank's share alone, in any thread, while the grid's
// points and cells last.
std::function<void(WritableFile&)> plan_vtu(const Communicator& world, const VtuGrid& grid,
                                            std::vector<CellField> fields);

// For the value of an attribute in double quotes.
std::string escape_xml(std::string_view text);

}  // namespace bora
