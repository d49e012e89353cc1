#pragma once

#include "solver/flow/fields.hpp"

namespace bora {

// The records of some cells, on the host. What was not asked for, or does not exist, is empty.
struct HostRecords {
    Mapped<const kernels::scalar> states, gradients, eddies;
    std::array<double, 5> datum;

    // The first five values of a state, at an offset from the cell's centre.
    [[nodiscard]] std::array<double, 5> extrapolated(std::size_t cell, Vec3 offset) const;
};

// Copies a few of a subdomain's cells to the host, and no more.
class CellTap {
public:
    CellTap(const Fields& flow, std::size_t part, std::vector<Index> slots);

    // In the order of the slots.
    [[nodiscard]] HostRecords read() const;

private:
    const Fields& flow_;
    std::size_t part_;
    std::vector<Index> slots_;
    DeviceArray<int> list_;
    Fields::Array states_, gradients_, eddies_;
};

}  // namespace bora
