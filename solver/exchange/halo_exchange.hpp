#pragma once

#include <memory>
#include <span>
#include <vector>

#include "opencl/device/device_array.hpp"
#include "partition/halo_plan.hpp"

namespace bora {

// Updates the halos of an array of records on all of a rank's subdomains: pack on the device, copy to the host, send
// by MPI or hand over in memory, copy to the device, unpack. Each message moves on as soon as it can.
class HaloExchange {
public:
    // The first `values` of each record travel. There is a plan for each device.
    HaloExchange(const Communicator& world, Timeline& timeline, std::span<Device* const> devices,
                 const std::vector<HaloPlan>& plans, int record, int values);
    HaloExchange(const HaloExchange&) = delete;
    HaloExchange& operator=(const HaloExchange&) = delete;
    ~HaloExchange();

    // `arrays` has a buffer for each device.
    void start(std::span<const Buffer* const> arrays);

    // Keeps the messages moving while `work` launches kernels on the device. The host must be the last device to get
    // its work, since the others' queues may be held up for the halo from then on.
    void keep_moving(Device& device, const std::function<void()>& work);

    // Kernels launched after this call see the new halo.
    void finish();

    // Blocks until the copies that finish() started have arrived too.
    void drain();

private:
    struct Port {
        Device& device;
        HaloPlan plan;
        DeviceArray<int> send_slots, receive_slots;
        std::unique_ptr<Mailbox> outbox, inbox;
        const Buffer* array = nullptr;
        bool is_sent = true;
        std::size_t missing_messages = 0;
    };

    void progress();
    void send(int device);
    static void count_arrival(Port& port);
    void take_arrivals(bool wait);
    [[nodiscard]] std::span<std::byte> message(Mailbox& box, const HaloList::Link& link) const;

    Communicator world_;
    Timeline& timeline_;
    int message_track_;
    int record_, values_;
    std::vector<Port> ports_;
    std::vector<MPI_Request> receives_, sends_;
    std::vector<int> receiving_ports_, arrived_;
    std::size_t pending_receives_ = 0;
    bool is_open_ = false;
    double started_at_ = 0;
};

}  // namespace bora
