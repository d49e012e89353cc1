// What `bora bench` finds out about one device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "opencl/device/limits.hpp"
#include "solver/domain/device_choice.hpp"

namespace bora {

// For one cell, row or value. The bytes count each array once, as if the cache were perfect.
struct KernelSpeed {
    std::string name;
    double seconds = 0, bytes_read = 0, bytes_written = 0, operations = 0;

    [[nodiscard]] double bytes() const { return bytes_read + bytes_written; }

    // The least time that the device's limits allow, over the time taken.
    [[nodiscard]] double share_of(const DeviceLimits& limits) const {
        return std::max(
                   {bytes() / limits.bandwidth, bytes_read / limits.read_bandwidth, operations / limits.operations}) /
               seconds;
    }
};

struct Throughput {
    double cells = 0, residuals = 0;  // the latter of cells, in a second
};

struct DeviceMeasures {
    DeviceInfo device;
    DeviceLimits limits;
    std::vector<KernelSpeed> kernels;
    std::vector<Throughput> by_size;
    std::optional<double> joules;  // for a cell's residual

    [[nodiscard]] double peak() const;
    [[nodiscard]] double half_peak_cells() const;
};

// Adds the explicit solver's kernels, and its throughput on cubes of up to `most_cells`.
void time_flow(const DeviceChoice& choice, bool is_single, double most_cells, DeviceMeasures& measures);

// Adds the sparse products on a cube of that many rows, axpy and dot.
void time_algebra(const DeviceChoice& choice, bool is_single, double rows, DeviceMeasures& measures);

// Throughput against size, and each kernel under the roofline.
std::string plot_as_svg(const std::vector<DeviceMeasures>& all);

}  // namespace bora
