#pragma once

#include "solver/poisson/crew.hpp"
#include "solver/poisson/sparse_rows.hpp"

namespace bora {

// Where a rank's rows lie in vectors on its devices.
struct RowPlaces {
    std::vector<HaloOwner> of_rows;
    std::vector<VectorSpace::Size> sizes;  // rows in whole blocks; each matrix that reads the vectors widens the halo

    // Only once all those matrices are made.
    [[nodiscard]] Vector make_vector(const Crew& crew) const { return bora::make_vector(crew.devices, sizes, 1); }
};

// Places the rows of a square matrix on the given devices: those that need no halo first, then by length within short
// runs, and otherwise in their own order, which on every level follows the cells' reverse Cuthill-McKee order.
RowPlaces place_rows(const Crew& crew, const SparseRows& matrix, std::span<const int> devices);

}  // namespace bora
