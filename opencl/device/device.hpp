#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "opencl/device/argument.hpp"
#include "opencl/device/kernel.hpp"
#include "support/index.hpp"
#include "support/timeline.hpp"

namespace bora {

struct DeviceInfo {
    std::string label;  // as --devices names it: "host:2", "opencl:0"
    std::string name;
    bool is_host = false;
    bool is_cpu = false;
    bool has_double = true, has_compiler = true;
    bool shares_memory = true;  // with the host
    bool is_single = false;     // how it was opened
    int compute_units = 1;
    int lanes = 1;  // cells that one work item does at once
    std::uint64_t memory = 0, largest_buffer = 0;
    std::uint64_t identity = 0;  // the same on all ranks of a node that see this device

    [[nodiscard]] std::size_t scalar_bytes() const { return is_single ? sizeof(float) : sizeof(double); }

    // A register has room for twice as many floats.
    [[nodiscard]] DeviceInfo in_precision(bool single) const {
        DeviceInfo info = *this;
        info.is_single = single;
        if (single && lanes > 1) info.lanes *= 2;
        return info;
    }
};

// A buffer for data that travels while kernels run. It is either the host's or the device's, and is copied only where
// they share no memory. It starts as the host's.
class Mailbox {
public:
    enum class Use { outbox, inbox };  // the device's

    Mailbox() = default;
    Mailbox(const Mailbox&) = delete;
    Mailbox& operator=(const Mailbox&) = delete;
    virtual ~Mailbox() = default;

    [[nodiscard]] virtual const Buffer& buffer() const = 0;
    [[nodiscard]] virtual std::byte* host_data() = 0;

    // Neither waits. The host may use the data once the box is idle, which needs only the kernels launched so far.
    virtual void pass_to_host() = 0;
    virtual void pass_to_device() = 0;  // for the kernels launched after this call
    [[nodiscard]] virtual bool is_idle() = 0;
    virtual void wait() = 0;
};

// One way to run the kernels. They run in the order of their launch, perhaps after launch() has returned.
class Device {
public:
    Device(DeviceInfo info, Timeline& timeline)
        : info_(std::move(info)), timeline_(timeline), track_(timeline.track(info_.label)) {}
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual std::unique_ptr<Buffer> allocate(std::size_t bytes) = 0;
    [[nodiscard]] virtual std::unique_ptr<Mailbox> allocate_mailbox(std::size_t bytes, Mailbox::Use use) = 0;

    // Both ends of the range are multiples of BLOCK.
    template <class... Arguments>
    void launch(Kernel kernel, IndexRange range, const Arguments&... arguments) {
        if (range.empty()) return;
        std::array list{Argument(arguments)...};
        NarrowedArguments floats;
        for (std::size_t i = 0; info_.is_single && i < list.size(); ++i) floats.narrow(list[i]);
        enqueue(kernel, range, list);
    }

    // Waits for every kernel, and brings the timeline and busy_seconds() up to date.
    virtual void finish() = 0;

    // The host calls this now and then during a kernel, since MPI moves nothing unless it is called.
    void set_poll(std::function<void()> poll) { poll_ = std::move(poll); }

    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    [[nodiscard]] int track() const { return track_; }
    [[nodiscard]] double busy_seconds() const { return busy_seconds_; }

protected:
    virtual void enqueue(Kernel kernel, IndexRange range, std::span<const Argument> arguments) = 0;

    void record(Kernel kernel, double start, double end) {
        timeline_.record(track_, kernel_names[static_cast<int>(kernel)], start, end);
        busy_seconds_ += end - start;
    }

    [[nodiscard]] const std::function<void()>& poll() const { return poll_; }

private:
    DeviceInfo info_;
    Timeline& timeline_;
    int track_;
    double busy_seconds_ = 0;
    std::function<void()> poll_;
};

// Calls work(i) for each device. The host goes last: it works while it is called, and the others only take orders.
template <class Work>
void on_each_device(std::span<Device* const> devices, Work work) {
    for (const bool is_host : {false, true}) {
        for (std::size_t i = 0; i < devices.size(); ++i) {
            if (devices[i]->info().is_host == is_host) work(i);
        }
    }
}

}  // namespace bora
