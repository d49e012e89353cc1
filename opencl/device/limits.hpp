#pragma once

#include "opencl/device/device.hpp"

namespace bora {

// In a second, on arrays far larger than any cache.
struct DeviceLimits {
    double bandwidth = 0;       // bytes of the STREAM triad, read and written
    double read_bandwidth = 0;  // less, where reads and writes have their own ways to memory
    double operations = 0;      // a multiply-add is two
};

DeviceLimits measure_limits(Device& device);

// The shortest time that the device spends on `work`, in enough rounds for it to tune its work groups.
double best_seconds(Device& device, const std::function<void()>& work);

}  // namespace bora
