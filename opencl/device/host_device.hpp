#pragma once

#include "opencl/device/device.hpp"

namespace bora {

DeviceInfo describe_host(int threads);

// Runs the kernels with OpenMP and the best instruction set that this processor has, or that BORA_SIMD names.
std::unique_ptr<Device> open_host_device(int threads, bool is_single, Timeline& timeline);

}  // namespace bora
