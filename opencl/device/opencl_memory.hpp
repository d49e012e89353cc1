#pragma once

#include "opencl/device/device.hpp"
#include "opencl/device/opencl_queue.hpp"

namespace bora {

// One device's context, with a queue for kernels and one for the copies that run beside them.
struct OpenclSession {
    cl::Context context;
    TimedQueue compute, transfer;
    bool is_cpu, shares_memory;
    Timeline& timeline;
    int transfer_track;

    OpenclSession(cl::Context own, const cl::Device& device, const DeviceInfo& info, Timeline& events)
        : context(std::move(own)),
          compute(context, device),
          transfer(context, device),
          is_cpu(info.is_cpu),
          shares_memory(info.shares_memory),
          timeline(events),
          transfer_track(events.track(info.label + " copies")) {}
};

std::unique_ptr<Buffer> allocate_opencl_buffer(OpenclSession& session, std::size_t bytes);
std::unique_ptr<Mailbox> allocate_opencl_mailbox(OpenclSession& session, std::size_t bytes, Mailbox::Use use);

}  // namespace bora
