#include "opencl/device/opencl_device.hpp"

#include <algorithm>

#include "opencl/device/opencl_memory.hpp"
#include "opencl/device/opencl_program.hpp"
#include "opencl/device/work_group_tuner.hpp"

namespace bora {
namespace {

class OpenclDevice : public Device {
public:
    OpenclDevice(const cl::Context& context, const cl::Device& device, const DeviceInfo& description,
                 const BuiltProgram& built, Timeline& timeline)
        : Device(description, timeline),
          device_(device),
          session_(context, device, description, timeline),
          program_(built.program),
          tuner_(description.lanes > 1 ? std::vector{1024, 256, 4096, 16384} : std::vector{128, 32, 64, 256},
                 built.cache_stem.string() + ".sizes") {}

    std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
        if (bytes > info().largest_buffer) {
            throw SystemError("{} cannot hold an array of {} bytes, as its largest buffer has {}; run on more ranks",
                              info().label, bytes, info().largest_buffer);
        }
        return allocate_opencl_buffer(session_, bytes);
    }

    std::unique_ptr<Mailbox> allocate_mailbox(std::size_t bytes, Mailbox::Use use) override {
        return allocate_opencl_mailbox(session_, bytes, use);
    }

    void finish() override {
        session_.compute.finish();
        session_.transfer.finish();
    }

private:
    struct Grid {
        int run;    // items for a work item
        int local;  // work items in a group
    };

    cl::Kernel& code_of(Kernel kernel) {
        const auto i = static_cast<int>(kernel);
        if (kernels_[i]() != nullptr) return kernels_[i];
        cl_int status = CL_SUCCESS;
        kernels_[i] = cl::Kernel(program_, kernel_names[i], &status);
        require_cl(status, "create a kernel");
        largest_groups_[i] = static_cast<int>(kernels_[i].getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_));
        return kernels_[i];
    }

    // In the packed form a group is one work item that loops, which leaves the compiler nothing to vectorise twice.
    [[nodiscard]] Grid grid_for(Kernel kernel, Index items, int group_items) const {
        if (info().lanes == 1) return {1, std::min(group_items, largest_groups_[static_cast<int>(kernel)])};
        constexpr int least_groups_a_unit = 4;
        const Index fair = round_up(items / (least_groups_a_unit * info().compute_units) + 1, kernels::BLOCK);
        return {std::min(group_items, fair), 1};
    }

    void enqueue(Kernel kernel, IndexRange range, std::span<const Argument> arguments) override {
        cl::Kernel& code = code_of(kernel);
        const int size = tuner_.size_for(kernel, range.size());
        const Grid grid = grid_for(kernel, range.size(), size);
        require_cl(code.setArg(0, kernels::Range{range.first, range.end, grid.run}), "set a kernel's range");
        for (cl_uint i = 0; i < arguments.size(); ++i) {
            require_cl(code.setArg(i + 1, arguments[i].padded_size(), arguments[i].value), "set a kernel's argument");
        }
        const Index work_items = round_up((range.size() + grid.run - 1) / grid.run, grid.local);
        cl::Event event;
        require_cl(session_.compute->enqueueNDRangeKernel(code, cl::NullRange, work_items, grid.local, nullptr, &event),
                   "launch a kernel");
        session_.compute.watch(event, [this, kernel, range, size](double start, double end) {
            record(kernel, start, end);
            tuner_.report(kernel, range.size(), size, end - start);
        });
    }

    cl::Device device_;
    OpenclSession session_;
    cl::Program program_;
    WorkGroupTuner tuner_;
    std::array<cl::Kernel, kernel_count> kernels_;
    std::array<int, kernel_count> largest_groups_{};
};

}  // namespace

std::unique_ptr<Device> open_opencl_device(int index, const KernelOptions& options, Timeline& timeline,
                                           const std::filesystem::path& program, double memory_share) {
    const cl::Device device = all_opencl_devices().at(index);
    const cl::Context context(device);
    DeviceInfo info = list_opencl_devices().at(index).in_precision(options.is_single);
    const BuiltProgram built = program.empty() ? build_program(context, device, info.lanes, options)
                                               : load_program(context, device, program, options);
    info.lanes = built.lanes;
    info.memory = static_cast<std::uint64_t>(memory_share * static_cast<double>(info.memory));
    return std::make_unique<OpenclDevice>(context, device, info, built, timeline);
}

}  // namespace bora
