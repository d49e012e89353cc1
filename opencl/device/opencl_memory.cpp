#include "opencl/device/opencl_memory.hpp"

#include <algorithm>

#include "opencl/device/host_memory.hpp"

namespace bora {
namespace {

constexpr std::size_t least_bytes = 64;  // no driver takes an empty buffer

class OpenclBuffer : public Buffer {
public:
    // A CPU device works straight on our memory, which is on huge pages. A GPU beside the host's memory maps without a
    // copy only what its own driver has set aside for that.
    OpenclBuffer(OpenclSession& session, std::size_t wanted, bool is_pinned = false)
        : session_(session), backing_(nullptr, &std::free) {
        const std::size_t bytes = std::max(wanted, least_bytes);
        cl_mem_flags flags = is_pinned || session.shares_memory ? CL_MEM_ALLOC_HOST_PTR : 0;
        if (session.is_cpu && session.shares_memory) {
            backing_ = allocate_host_memory(bytes);
            flags = CL_MEM_USE_HOST_PTR;
        }
        cl_int status = CL_SUCCESS;
        buffer_ = cl::Buffer(session.context, CL_MEM_READ_WRITE | flags, bytes, backing_.get(), &status);
        require_cl(status, "allocate a buffer");
        if (!backing_) require_cl(session.compute->enqueueFillBuffer(buffer_, cl_uchar{0}, 0, bytes), "clear a buffer");
    }

    ~OpenclBuffer() override {
        session_.transfer->finish();
        session_.compute->finish();
    }

    void* map(std::size_t offset, std::size_t bytes, Access access) override {
        cl_int status = CL_SUCCESS;
        const cl_map_flags flags = access == Access::read ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION;
        void* mapped =
            session_.compute->enqueueMapBuffer(buffer_, CL_TRUE, flags, offset, bytes, nullptr, nullptr, &status);
        require_cl(status, "map a buffer");
        return mapped;
    }

    void unmap(void* mapped) override { session_.compute->enqueueUnmapMemObject(buffer_, mapped); }
    [[nodiscard]] const void* argument() const override { return &buffer_(); }
    [[nodiscard]] const cl::Buffer& handle() const { return buffer_; }

private:
    OpenclSession& session_;
    HostMemory backing_;
    cl::Buffer buffer_;
};

class OpenclMailbox : public Mailbox {
public:
    OpenclMailbox(OpenclSession& session, std::size_t bytes, Use use)
        : session_(session), bytes_(bytes), is_outbox_(use == Use::outbox), buffer_(session, bytes) {}

    [[nodiscard]] const Buffer& buffer() const override { return buffer_; }
    [[nodiscard]] std::byte* host_data() override { return static_cast<std::byte*>(host_data_); }

    [[nodiscard]] bool is_idle() override {
        if (pass_() == nullptr) return true;
        const cl_int status = pass_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
        require_cl(std::min(status, CL_COMPLETE), "pass a halo");
        return status == CL_COMPLETE;
    }

    void wait() override {
        if (pass_() != nullptr) require_cl(pass_.wait(), "pass a halo");
    }

protected:
    OpenclSession& session_;
    std::size_t bytes_;
    bool is_outbox_;
    OpenclBuffer buffer_;
    void* host_data_ = nullptr;
    cl::Event pass_;
};

// Where the device shares the host's memory, passing is mapping.
class MappedMailbox final : public OpenclMailbox {
public:
    MappedMailbox(OpenclSession& session, std::size_t bytes, Use use) : OpenclMailbox(session, bytes, use) {
        pass_to_host();
    }

    ~MappedMailbox() override { pass_to_device(); }

    void pass_to_host() override {
        if (bytes_ == 0) return;
        cl_int status = CL_SUCCESS;
        host_data_ = session_.compute->enqueueMapBuffer(buffer_.handle(), CL_FALSE,
                                                        is_outbox_ ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION, 0,
                                                        bytes_, nullptr, &pass_, &status);
        require_cl(status, "map a halo");
        require_cl(session_.compute->flush(), "start its queue");
    }

    void pass_to_device() override {
        if (host_data_ != nullptr) buffer_.unmap(std::exchange(host_data_, nullptr));
    }
};

// The host's twin is a mapped buffer of the driver's, which is how OpenCL gives pinned memory.
class CopiedMailbox final : public OpenclMailbox {
public:
    CopiedMailbox(OpenclSession& session, std::size_t bytes, Use use)
        : OpenclMailbox(session, bytes, use), pinned_(session, bytes, true) {
        host_data_ = pinned_.map(0, std::max(bytes, least_bytes), Buffer::Access::overwrite);
    }

    ~CopiedMailbox() override {
        session_.transfer->finish();
        pinned_.unmap(host_data_);
    }

    void pass_to_host() override {
        if (bytes_ == 0) return;
        last_use_.resize(1);
        require_cl(session_.compute->enqueueMarkerWithWaitList(nullptr, last_use_.data()), "queue a marker");
        require_cl(session_.compute->flush(), "start its queue");
        if (!is_outbox_) return;
        require_cl(
            session_.transfer->enqueueReadBuffer(buffer_.handle(), CL_FALSE, 0, bytes_, host_data_, &last_use_, &pass_),
            "copy to the host");
        watch("copy to host");
    }

    void pass_to_device() override {
        if (bytes_ == 0 || is_outbox_) return;
        require_cl(session_.transfer->enqueueWriteBuffer(buffer_.handle(), CL_FALSE, 0, bytes_, host_data_, &last_use_,
                                                         &pass_),
                   "copy to the device");
        watch("copy to device");
        const std::vector copies{pass_};
        require_cl(session_.compute->enqueueBarrierWithWaitList(&copies), "queue a barrier");
    }

private:
    void watch(const char* activity) {
        session_.transfer.watch(pass_, [&session = session_, activity](double start, double end) {
            session.timeline.record(session.transfer_track, activity, start, end);
        });
    }

    OpenclBuffer pinned_;
    std::vector<cl::Event> last_use_;
};

}  // namespace

std::unique_ptr<Buffer> allocate_opencl_buffer(OpenclSession& session, std::size_t bytes) {
    return std::make_unique<OpenclBuffer>(session, bytes);
}

std::unique_ptr<Mailbox> allocate_opencl_mailbox(OpenclSession& session, std::size_t bytes, Mailbox::Use use) {
    if (session.shares_memory) return std::make_unique<MappedMailbox>(session, bytes, use);
    return std::make_unique<CopiedMailbox>(session, bytes, use);
}

}  // namespace bora
