#pragma once

#include "opencl/device/device_array.hpp"
#include "support/precise_sum.hpp"

namespace bora {

// The work items and results of kernels that reduce `count` values; see FOR_EACH_IN_RUN.
class PartialSums {
public:
    Index count;
    IndexRange items;
    Index run;
    DeviceArray<kernels::scalar> array;

    // Each item has room for `stride` results.
    PartialSums(Device& device, Index values, int stride);

    // Waits for the kernel, and takes its results into those of other devices. Both have an entry for each component.
    void add_to(kernels::Reduction form, std::span<PreciseSum> sums, std::span<double> largest) const;

    // The value at which that component was largest, where the next one counts the turns of the item's loop.
    [[nodiscard]] std::pair<double, Index> peak_of(int component) const;

private:
    Device* device_;
    int stride_;
    std::vector<DeviceArray<kernels::scalar>> folds_;
};

}  // namespace bora
