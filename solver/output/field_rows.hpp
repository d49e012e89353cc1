#pragma once

#include "mesh_io/vtu_writer.hpp"
#include "solver/case/case.hpp"
#include "solver/output/cell_tap.hpp"

namespace bora {

// The flow's values on their way to a file, a row for each item. The run waits only while the rows are filled and
// sent; putting them in order and deriving the rest is left to whoever reads the fields.
class FieldRows {
public:
    // `ranks` has the rank that is to get each row.
    FieldRows(const Fields& flow, const Case& settings, std::span<const int> ranks);

    [[nodiscard]] bool needs_gradients() const { return !settings_.output.fields.empty(); }

    // From a cell's records; with an offset, extrapolated. Threads may fill different rows.
    void fill(std::size_t row, GlobalIndex item, const HostRecords& records, std::size_t cell, const Vec3* offset);

    // Collective. The items that come to this rank must be those from `first_item` on. The fields own their values.
    [[nodiscard]] std::vector<CellField> send(GlobalIndex first_item) &&;

private:
    const Fields& flow_;
    const Case& settings_;
    std::size_t length_;
    std::vector<Index> places_;
    Ragged<double> rows_;
};

// Collective. The fields of every cell of this rank's slice.
std::vector<CellField> volume_fields(const Fields& flow, const Case& settings);

}  // namespace bora
