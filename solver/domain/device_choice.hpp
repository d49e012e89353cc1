#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "opencl/device/device.hpp"
#include "support/communicator.hpp"

namespace bora {

struct DeviceChoice {
    bool is_host;
    int number;  // threads on the host, or an OpenCL index
    bool is_automatic = false;
    std::filesystem::path program;  // precompiled
    int parts = 1;                  // subdomains, so that none has an array beyond the largest buffer
};

// Collective. This rank's devices for a value of --devices. Also binds the process and sizes its thread pool.
std::vector<DeviceChoice> choose_devices(const Communicator& world, const std::string& request);

// Takes out the automatic choices that cannot run in that precision, with a line that names each. For any other such
// choice it throws InputError.
std::vector<std::string> drop_unfit(std::vector<DeviceChoice>& choices, bool is_single);

// One for each part of each choice.
std::vector<std::unique_ptr<Device>> open_devices(const std::vector<DeviceChoice>& choices,
                                                  const KernelOptions& options, Timeline& timeline);

}  // namespace bora
