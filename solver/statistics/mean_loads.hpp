#pragma once

#include "solver/output/monitor.hpp"

namespace bora {

// The running means and variances of what each boundary face reports, for one placement of the cells.
class MeanLoads {
public:
    // Collective. `saved` is what rows() gave, if anything.
    MeanLoads(const Fields& flow, const CellArray* saved);

    void add_sample(std::size_t part, double share);

    // Collective. A row for each face, in the order of the mesh: its cell, its number there, means and variances.
    [[nodiscard]] CellArray rows() const;

    // The flow, with these in place of its loads.
    [[nodiscard]] Fields means() const { return with_loads(means_); }
    [[nodiscard]] Fields variances() const { return with_loads(variances_); }

private:
    [[nodiscard]] Fields with_loads(const std::vector<Fields::Array>& loads) const;
    void restore(const CellArray& saved);

    const Fields& flow_;
    std::vector<Fields::Array> means_, variances_, carries_;
};

}  // namespace bora
