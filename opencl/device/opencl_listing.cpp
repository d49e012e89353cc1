#include <xxhash.h>

#include <cstdlib>

#include "opencl/device/opencl_api.hpp"
#include "opencl/device/opencl_device.hpp"

namespace bora {
namespace {

// A CPU gets packs as wide as its registers, and anything else one cell a work item. The count is of doubles.
int lanes_for(const cl::Device& device, bool is_cpu) {
    if (const char* wanted = std::getenv("BORA_OPENCL_LANES")) {
        const std::string_view text = wanted;
        if (text != "1" && text != "2" && text != "4" && text != "8") {
            throw InputError("BORA_OPENCL_LANES={}: it must be 1, 2, 4 or 8", text);
        }
        return text[0] - '0';
    }
    const auto width = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()) / 2;
    return is_cpu && (width == 2 || width == 4 || width == 8) ? width : 1;
}

bool shares_memory(const cl::Device& device) {
    cl_bool is_unified = CL_FALSE;
    clGetDeviceInfo(device(), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof is_unified, &is_unified, nullptr);
    return is_unified != 0 && std::getenv("BORA_OPENCL_COPIES") == nullptr;
}

std::uint64_t largest_buffer_of(const cl::Device& device) {
    const std::uint64_t reported = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    const char* wanted = std::getenv("BORA_OPENCL_BUFFER_MB");
    if (wanted == nullptr) return reported;
    const std::uint64_t megabytes = std::strtoul(wanted, nullptr, 10);
    if (megabytes == 0) throw InputError("BORA_OPENCL_BUFFER_MB={}: it must be a whole number above 0", wanted);
    return std::min(reported >> 20U, megabytes) << 20U;
}

// A launcher may show each rank another GPU under the same index, so a unique identifier is better.
std::uint64_t identity_of(const cl::Device& device, int index) {
    std::array<cl_uchar, CL_UUID_SIZE_KHR> uuid{};
    if (device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_device_uuid") != std::string::npos &&
        clGetDeviceInfo(device(), CL_DEVICE_UUID_KHR, uuid.size(), uuid.data(), nullptr) == CL_SUCCESS) {
        return XXH3_64bits(uuid.data(), uuid.size());
    }
    return index;
}

}  // namespace

std::vector<cl::Device> all_opencl_devices() {
    std::vector<cl::Platform> platforms;
    std::vector<cl::Device> all;
    if (cl::Platform::get(&platforms) != CL_SUCCESS) return all;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        if (platform.getDevices(CL_DEVICE_TYPE_ALL, &devices) == CL_SUCCESS) {
            all.insert(all.end(), devices.begin(), devices.end());
        }
    }
    return all;
}

static std::vector<DeviceInfo> describe_opencl_devices() {
    std::vector<DeviceInfo> infos;
    for (const cl::Device& device : all_opencl_devices()) {
        const int index = count_of(infos);
        const bool is_cpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
        infos.push_back({.label = fmt::format("opencl:{}", index),
                         .name = device.getInfo<CL_DEVICE_NAME>(),
                         .is_cpu = is_cpu,
                         .has_double = device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos,
                         .has_compiler = device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0,
                         .shares_memory = shares_memory(device),
                         .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
                         .lanes = lanes_for(device, is_cpu),
                         .memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
                         .largest_buffer = largest_buffer_of(device),
                         .identity = identity_of(device, index)});
    }
    return infos;
}

const std::vector<DeviceInfo>& list_opencl_devices() {
    static const std::vector<DeviceInfo> infos = describe_opencl_devices();
    return infos;
}

}  // namespace bora
