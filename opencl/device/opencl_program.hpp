#pragma once

#include <filesystem>

#include "opencl/device/kernel.hpp"
#include "opencl/device/opencl_api.hpp"

namespace bora {

struct BuiltProgram {
    cl::Program program;
    int lanes;
    std::filesystem::path cache_stem;  // for other files that belong to this program on this device
};

// Loads the kernels from the cache on disk, or compiles and stores them. Of many ranks, one compiles and the rest wait.
BuiltProgram build_program(const cl::Context& context, const cl::Device& device, int lanes,
                           const KernelOptions& options);

// Throws InputError unless the file was compiled from kernel_source() for these options and this device.
BuiltProgram load_program(const cl::Context& context, const cl::Device& device, const std::filesystem::path& file,
                          const KernelOptions& options);

}  // namespace bora
