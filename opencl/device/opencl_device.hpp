#pragma once

#include <filesystem>
#include <vector>

#include "opencl/device/device.hpp"

namespace bora {

const std::vector<DeviceInfo>& list_opencl_devices();

// The whole program, which needs no other file and no definition.
std::string kernel_source(const KernelOptions& options, int lanes);

// Builds the kernels for the device of that index, or loads them from `program` if there is one. The device may be
// opened several times, each with `memory_share` of its memory.
std::unique_ptr<Device> open_opencl_device(int index, const KernelOptions& options, Timeline& timeline,
                                           const std::filesystem::path& program, double memory_share);

}  // namespace bora
