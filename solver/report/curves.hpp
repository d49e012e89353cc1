#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bora {

struct Curve {
    std::string name;
    std::vector<double> x, y;
};

// A CSV table's first columns, each over the very first. A long one is thinned so that its peaks stay. Empty cells and
// a last row that is still being written are passed over.
std::vector<Curve> read_curves(const std::filesystem::path& path, std::size_t most_columns);

}  // namespace bora
