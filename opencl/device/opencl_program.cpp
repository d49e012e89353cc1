#include "opencl/device/opencl_program.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <fstream>
#include <optional>

#include "opencl/device/opencl_device.hpp"
#include "support/cache_folder.hpp"

namespace bora {
namespace {

#pragma GCC diagnostic ignored "-Woverlength-strings"
const std::string_view kernel_text =
#include "opencl_program.inc"
    ;

std::uint64_t hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

std::string definitions_of(const KernelOptions& options) {
    std::string lines = fmt::format("#define SINGLE {:d}\n", options.is_single);
#define APPEND_OPTION(name) lines += fmt::format("#define OPTION_" #name " {}\n", options.model.name);
    BORA_OPTIONS(APPEND_OPTION)
    return lines;
}

int program_identity(const KernelOptions& options) {
    return static_cast<int>((hash_of(definitions_of(options)) ^ hash_of(kernel_text)) >> 33U);
}

// Single precision rounds as the host does, as far as the device can.
std::string compiler_flags(const cl::Device& device, bool is_single) {
    std::string flags = "-cl-std=CL1.2 -w";
    if (!is_single) return flags;
    const auto abilities = device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
    flags += " -cl-denorms-are-zero";
    if ((abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) flags += " -cl-fp32-correctly-rounded-divide-sqrt";
    if (((abilities | device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>()) & CL_FP_FMA) == 0) flags += " -DLACKS_FMA";
    return flags;
}

std::string cache_stem_of(const cl::Device& device, std::string_view program) {
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}", device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DEVICE_VERSION>(),
                    device.getInfo<CL_DRIVER_VERSION>(), program);
    return cache_folder("kernels") / fmt::format("{:016x}", hash_of(key));
}

// Held until the process lets go or dies. Without it, as on a read-only cache, each rank just compiles for itself.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path)
        : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
        if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
    }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock() {
        if (descriptor_ >= 0) close(descriptor_);
    }

private:
    int descriptor_;
};

std::optional<cl::Program> from_binary(const cl::Context& context, const cl::Device& device,
                                       const std::optional<std::string>& binary, const std::string& flags) {
    if (!binary || binary->empty()) return {};
    cl_int status = CL_SUCCESS;
    cl::Program program(context, {device}, {{binary->begin(), binary->end()}}, nullptr, &status);
    if (status != CL_SUCCESS || program.build(device, flags.c_str()) != CL_SUCCESS) return {};
    return program;
}

cl::Program compile(const cl::Context& context, const cl::Device& device, const std::string& source,
                    const std::string& flags) {
    cl::Program program(context, source);
    if (program.build(device, flags.c_str()) != CL_SUCCESS) {
        throw SystemError("{} could not build the kernels; --devices host runs without it. Its compiler said:\n{}",
                          device.getInfo<CL_DEVICE_NAME>(), program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device));
    }
    return program;
}

// The program's identity and lanes, or zeros if it is none of ours.
std::array<int, 2> ask_identity(const cl::Context& context, const cl::Device& device, const cl::Program& program) {
    std::array<int, 2> answer{};
    cl_int status = CL_SUCCESS;
    cl::Kernel kernel(program, "identify", &status);
    if (status != CL_SUCCESS) return answer;
    const cl::CommandQueue queue(context, device);
    const cl::Buffer buffer(context, CL_MEM_WRITE_ONLY, sizeof answer);
    require_cl(kernel.setArg(0, kernels::Range{0, 1, 1}), "set a kernel's range");
    require_cl(kernel.setArg(1, buffer), "set a kernel's argument");
    require_cl(queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1, 1), "launch a kernel");
    require_cl(queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof answer, answer.data()), "copy to the host");
    return answer;
}

}  // namespace

std::string kernel_source(const KernelOptions& options, int lanes) {
    return fmt::format("#define PROGRAM_IDENTITY {}\n#define LANES {}\n{}{}", program_identity(options), lanes,
                       definitions_of(options), kernel_text);
}

BuiltProgram build_program(const cl::Context& context, const cl::Device& device, int lanes,
                           const KernelOptions& options) {
    const std::string source = kernel_source(options, lanes), flags = compiler_flags(device, options.is_single);
    const std::string stem = cache_stem_of(device, flags + source);
    const std::string path = stem + ".program";
    if (auto cached = from_binary(context, device, read_cache_entry(path), flags)) return {*cached, lanes, stem};

    const FileLock lock(stem + ".lock");
    if (auto cached = from_binary(context, device, read_cache_entry(path), flags)) return {*cached, lanes, stem};
    const cl::Program program = compile(context, device, source, flags);
    const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    if (!binaries.empty()) write_cache_entry(path, std::string(binaries[0].begin(), binaries[0].end()));
    return {program, lanes, stem};
}

BuiltProgram load_program(const cl::Context& context, const cl::Device& device, const std::filesystem::path& file,
                          const KernelOptions& options) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream || !std::filesystem::is_regular_file(file))
        throw InputError("--devices: cannot read {}", file.string());
    const std::string binary(std::istreambuf_iterator<char>(stream), {});
    const auto program = from_binary(context, device, binary, "");
    if (!program) {
        throw InputError("--devices: {} is not a compiled program for {}", file.string(),
                         device.getInfo<CL_DEVICE_NAME>());
    }
    const auto [identity, lanes] = ask_identity(context, device, *program);
    if (identity != program_identity(options)) {
        throw InputError(
            "--devices: {} was compiled for another scheme, model, precision or version; compile what 'bora kernels' "
            "writes for this case",
            file.string());
    }
    return {*program, lanes, cache_stem_of(device, binary)};
}

}  // namespace bora
