#pragma once

#include "solver/incompressible/liquid_flow.hpp"
#include "solver/poisson/row_places.hpp"

namespace bora {

// The compact Laplacian, with a row for each cell in the order of the subdomains' slots.
struct PressureMatrix {
    static constexpr GlobalIndex open_region = -1;

    SparseRows matrix;
    RowPlaces places;

    // For each own slot of each part: the lowest-numbered cell that it is connected to, or open_region if it is
    // connected to a boundary that holds the pressure.
    std::vector<std::vector<GlobalIndex>> regions;

    // Collective. That lowest cell of each closed region is tied lightly to zero, which makes the matrix definite.
    // The equations are left as they were: as the region's inflows add up to nothing, nothing passes the tie.
    explicit PressureMatrix(LiquidFlow& flow);

private:
    void append_rows(const LiquidFlow::Part& part, std::span<const double> row_numbers, std::vector<GlobalIndex>& keys);
};

}  // namespace bora
