#pragma once

#include <limits>
#include <span>
#include <vector>

#include "opencl/kernels/arguments.h"
#include "partition/cell_layout.hpp"

namespace bora {

// Where each block of rows starts, if all of its rows are as long as the longest.
template <class Length>
std::vector<int> block_starts(const CellLayout& layout, Index rows, Length length_of_cell) {
    std::vector<int> starts{0};
    for (Index first = 0; first < rows; first += kernels::BLOCK) {
        std::size_t longest = 0;
        for (const Index cell : std::span(layout.cells).subspan(first, kernels::BLOCK)) {
            if (cell != CellLayout::padding) longest = std::max(longest, length_of_cell(cell));
        }
        const std::size_t end = starts.back() + longest * kernels::BLOCK;
        if (end > std::numeric_limits<int>::max() - kernels::BLOCK) {
            throw SystemError("{} cells are too many for one device: run on more ranks", rows);
        }
        starts.push_back(static_cast<int>(end));
    }
    return starts;
}

// Calls fill(row, position in the row, entry) for every entry, the padding included.
template <class Fill>
void for_each_entry(std::span<const int> starts, Fill fill) {
    using kernels::BLOCK;
#pragma omp parallel for
    for (Index block = 0; block < count_of(starts) - 1; ++block) {
        for (Index entry = starts[block]; entry < starts[block + 1]; ++entry) {
            fill(block * BLOCK + entry % BLOCK, static_cast<std::size_t>(entry - starts[block]) / BLOCK, entry);
        }
    }
}

}  // namespace bora
