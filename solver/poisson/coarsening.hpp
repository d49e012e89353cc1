#pragma once

#include "solver/poisson/sparse_rows.hpp"

namespace bora {

struct Interpolation {
    SparseRows prolongation;
    std::vector<Index> roots;  // a row in each of this rank's aggregates; none if coarse rows move between ranks
    int stride = 1;            // only every stride-th rank has coarse rows
};

// Collective. Smoothed aggregation (Vanek, Mandel & Brezina 1996). Aggregates stay within a rank, and their smoothing
// reaches across. Where the ranks would be left with few rows each, fewer ranks take them.
Interpolation coarsen(const Communicator& world, const SparseRows& matrix, int stride);

}  // namespace bora
