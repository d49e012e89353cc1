#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "partition/line_weights.hpp"

namespace bora {

// Cells and their face neighbours, in the compressed form that METIS and Scotch take: no loops, no edge twice.
template <class Number>
struct CellGraph {
    std::vector<Number> starts{0};
    std::vector<Number> edges, loads;

    // The first `count` rows, which are cells `first` onwards. Edges to cells from `limit` on are left out.
    CellGraph(const Ragged<Across>& across, const LineWeights& weights, Index count, GlobalIndex first,
              GlobalIndex limit) {
        // The libraries add up all loads, and a cell has at most two above 1.
        const GlobalIndex heaviest =
            std::max<GlobalIndex>(1, std::numeric_limits<Number>::max() / 4 / std::max<GlobalIndex>(limit, 1));
        starts.reserve(count + 1);
        edges.reserve(across.starts[count] + 1);  // both libraries read a null pointer as a missing array
        if (!weights.empty()) loads.reserve(edges.capacity());
        for (Index cell = 0; cell < count; ++cell) {
            for (std::size_t side = across.starts[cell]; side < across.starts[cell + 1]; ++side) {
                const auto other = static_cast<Number>(across.values[side].cell);
                if (other < 0 || other >= limit || other == first + cell) continue;
                const std::size_t edge = std::find(edges.begin() + starts.back(), edges.end(), other) - edges.begin();
                if (edge == edges.size()) edges.push_back(other);
                if (weights.empty()) continue;
                loads.resize(edges.size());
                loads[edge] =
                    std::max(loads[edge], static_cast<Number>(std::min<GlobalIndex>(weights[side], heaviest)));
            }
            starts.push_back(static_cast<Number>(edges.size()));
        }
    }
};

}  // namespace bora
