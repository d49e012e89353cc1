#include "opencl/device/host_device.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "opencl/device/flushed_denormals.hpp"
#include "opencl/device/host_kernel.hpp"
#include "opencl/device/host_memory.hpp"
#include "opencl/device/thread_throttle.hpp"
#include "support/held_failure.hpp"

namespace bora {
namespace {

constexpr Index least_items_a_thread = 128;
constexpr Index items_between_polls = 4096;

struct InstructionSet {
    std::string_view name;
    int lanes;
    const HostKernel *in_double, *in_single;
};

InstructionSet choose_instruction_set() {
    std::vector<InstructionSet> usable;
#ifdef BORA_HAS_AVX512
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw")) {
        usable.push_back({"avx512", 8, avx512_double, avx512_single});
    }
#endif
#ifdef BORA_HAS_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        usable.push_back({"avx2", 4, avx2_double, avx2_single});
#endif
#if defined(BORA_HAS_BASELINE) && defined(__x86_64__)
    usable.push_back({"sse2", 2, baseline_double, baseline_single});
#elif defined(BORA_HAS_BASELINE)
    usable.push_back({"neon", 2, baseline_double, baseline_single});
#endif
    if (usable.empty()) throw SystemError("this processor can run none of the build's BORA_INSTRUCTION_SETS");
    const char* wanted = std::getenv("BORA_SIMD");
    if (wanted == nullptr) return usable.front();
    const auto found = std::ranges::find(usable, wanted, &InstructionSet::name);
    if (found == usable.end()) {
        throw InputError("BORA_SIMD={}: this processor cannot run that; its best is {}", wanted, usable.front().name);
    }
    return *found;
}

class HostBuffer : public Buffer {
public:
    explicit HostBuffer(std::size_t bytes) : memory_(allocate_host_memory(bytes)), address_(memory_.get()) {}
    void* map(std::size_t offset, std::size_t /*bytes*/, Access /*access*/) override { return address_ + offset; }
    void unmap(void* /*mapped*/) override {}
    [[nodiscard]] const void* argument() const override { return &address_; }

private:
    HostMemory memory_;
    std::byte* address_;
};

class HostMailbox : public Mailbox {
public:
    explicit HostMailbox(std::size_t bytes) : buffer_(bytes) {}
    [[nodiscard]] const Buffer& buffer() const override { return buffer_; }
    [[nodiscard]] std::byte* host_data() override {
        return static_cast<std::byte*>(buffer_.map(0, 0, Buffer::Access::read));
    }
    void pass_to_host() override {}
    void pass_to_device() override {}
    [[nodiscard]] bool is_idle() override { return true; }
    void wait() override {}

private:
    HostBuffer buffer_;
};

class HostDevice : public Device {
public:
    HostDevice(const DeviceInfo& description, Timeline& timeline)
        : Device(description, timeline),
          kernels_(description.is_single ? choose_instruction_set().in_single : choose_instruction_set().in_double) {}

    std::unique_ptr<Buffer> allocate(std::size_t bytes) override { return std::make_unique<HostBuffer>(bytes); }
    std::unique_ptr<Mailbox> allocate_mailbox(std::size_t bytes, Mailbox::Use /*use*/) override {
        return std::make_unique<HostMailbox>(bytes);
    }
    void finish() override {}

private:
    void enqueue(Kernel kernel, IndexRange range, std::span<const Argument> arguments) override {
        const HostKernel& code = kernels_[static_cast<int>(kernel)];
        values_.clear();
        for (const Argument& argument : arguments) {
            if (code.argument_sizes[values_.size()] != argument.padded_size()) break;
            values_.push_back(argument.value);
        }
        if (values_.size() != arguments.size() || code.argument_sizes[values_.size()] != 0) {
            throw SystemError("kernel {} got a wrong argument {}", kernel_names[static_cast<int>(kernel)],
                              values_.size() + 1);
        }

        const double start = clock_seconds();
        double done = 0;
        if (range.size() < 2 * least_items_a_thread || throttle_.threads() == 1) {
            run_share(code, range, 0, 1);
        } else {
#pragma omp parallel num_threads(throttle_.threads())
            {
                run_share(code, range, omp_get_thread_num(), omp_get_num_threads());
                if (omp_get_thread_num() == 0) done = clock_seconds();
            }
        }
        const double end = clock_seconds();
        throttle_.report(start, done > 0 ? done : end, end);
        record(kernel, start, end);
        poll_failure_.rethrow();
    }

    // Each thread has the same share in every kernel, so it finds its data in its own cache and memory.
    void run_share(const HostKernel& code, IndexRange range, int thread, int threads) {
        const FlushedDenormals flushed(info().is_single);
        const std::int64_t blocks = range.size() / kernels::BLOCK;
        const auto edge = [&](int i) {
            return range.first + static_cast<Index>(blocks * i / threads) * kernels::BLOCK;
        };
        const Index end = edge(thread + 1);
        const Index run = thread == 0 && poll() ? items_between_polls : range.size();
        for (Index first = edge(thread); first < end; first += run) {
            code.run(first, std::min(first + run, end), values_.data());
            if (thread == 0 && poll()) poll_failure_.attempt(poll());
        }
    }

    const HostKernel* kernels_;
    ThreadThrottle throttle_{info().compute_units};
    std::vector<const void*> values_;
    HeldFailure poll_failure_;
};

}  // namespace

DeviceInfo describe_host(int threads) {
    const InstructionSet set = choose_instruction_set();
    const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    return {.label = fmt::format("host:{}", threads),
            .name = fmt::format("{} thread{}, {}", threads, threads == 1 ? "" : "s", set.name),
            .is_host = true,
            .is_cpu = true,
            .compute_units = threads,
            .lanes = set.lanes,
            .memory = memory,
            .largest_buffer = memory};
}

std::unique_ptr<Device> open_host_device(int threads, bool is_single, Timeline& timeline) {
    return std::make_unique<HostDevice>(describe_host(threads).in_precision(is_single), timeline);
}

}  // namespace bora
