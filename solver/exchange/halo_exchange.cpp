#include "solver/exchange/halo_exchange.hpp"

namespace bora {
namespace {

int tag_of(int from_device, int to_device) {
    constexpr int most_devices = 128;  // MPI promises tags up to 32767
    return from_device * most_devices + to_device;
}

int words_in(std::span<const std::byte> data) { return static_cast<int>(data.size() / sizeof(std::uint32_t)); }

IndexRange all_of(const DeviceArray<int>& slots) { return {0, count_of(slots)}; }

}  // namespace

HaloExchange::HaloExchange(const Communicator& world, Timeline& timeline, std::span<Device* const> devices,
                           const std::vector<HaloPlan>& plans, int record, int values)
    : world_(world), timeline_(timeline), message_track_(timeline.track("messages")), record_(record), values_(values) {
    for (Device* device : devices) {
        const HaloPlan& plan = plans[ports_.size()];
        const std::size_t item_bytes = values * device->info().scalar_bytes();
        ports_.push_back({*device, plan, record_list(*device, plan.sends.slots),
                          record_list(*device, plan.receives.slots),
                          device->allocate_mailbox(plan.sends.slots.size() * item_bytes, Mailbox::Use::outbox),
                          device->allocate_mailbox(plan.receives.slots.size() * item_bytes, Mailbox::Use::inbox)});
    }
}

// Receives are still open only if an error cut an exchange short; they must not land in freed memory.
HaloExchange::~HaloExchange() {
    for (MPI_Request& request : receives_) {
        if (request != MPI_REQUEST_NULL) MPI_Cancel(&request);
    }
}

void HaloExchange::start(std::span<const Buffer* const> arrays) {
    is_open_ = world_.size() > 1 || ports_.size() > 1;
    if (!is_open_) return;
    started_at_ = clock_seconds();
    receives_.clear();
    receiving_ports_.clear();
    for (Port& port : ports_) {
        port.array = arrays[&port - ports_.data()];
        port.outbox->pass_to_device();
        port.device.launch(Kernel::pack_records, all_of(port.send_slots), record_, values_, port.send_slots,
                           *port.array, port.outbox->buffer());
        port.outbox->pass_to_host();
        port.is_sent = false;
    }
    drain();
    for (int device = 0; device < count_of(ports_); ++device) {
        Port& port = ports_[device];
        port.missing_messages = port.plan.receives.links.size();
        for (const HaloList::Link& link : port.plan.receives.links) {
            if (link.rank == world_.rank()) continue;
            const auto data = message(*port.inbox, link);
            receiving_ports_.push_back(device);
            MPI_Irecv(data.data(), words_in(data), MPI_UINT32_T, link.rank, tag_of(link.device, device),
                      world_.handle(), &receives_.emplace_back());
        }
    }
    pending_receives_ = receives_.size();
}

void HaloExchange::keep_moving(Device& device, const std::function<void()>& work) {
    if (is_open_ && device.info().is_host) {
        progress();
        device.set_poll([this] { progress(); });
    }
    work();
    device.set_poll({});
}

void HaloExchange::progress() {
    for (int device = 0; device < count_of(ports_); ++device) {
        if (!ports_[device].is_sent && ports_[device].outbox->is_idle()) send(device);
    }
    if (pending_receives_ > 0) {
        take_arrivals(false);
    } else if (!sends_.empty()) {
        int are_done = 0;
        MPI_Testall(count_of(sends_), sends_.data(), &are_done, MPI_STATUSES_IGNORE);
        if (are_done != 0) sends_.clear();
    }
}

void HaloExchange::finish() {
    if (!std::exchange(is_open_, false)) return;
    const double waiting_since = clock_seconds();
    progress();
    for (int device = 0; device < count_of(ports_); ++device) {
        if (ports_[device].is_sent) continue;
        ports_[device].outbox->wait();
        send(device);
    }
    while (pending_receives_ > 0) take_arrivals(true);
    MPI_Waitall(count_of(sends_), sends_.data(), MPI_STATUSES_IGNORE);
    sends_.clear();
    timeline_.record(Timeline::main_track, "steps: waiting for halos", waiting_since, clock_seconds());
    for (Port& port : ports_) {
        port.device.launch(Kernel::unpack_records, all_of(port.receive_slots), record_, values_, port.receive_slots,
                           *port.array, port.inbox->buffer());
        port.inbox->pass_to_host();
    }
}

void HaloExchange::drain() {
    for (Port& port : ports_) port.inbox->wait();
}

void HaloExchange::send(int device) {
    Port& port = ports_[device];
    port.is_sent = true;
    for (const HaloList::Link& link : port.plan.sends.links) {
        const auto data = message(*port.outbox, link);
        if (link.rank != world_.rank()) {
            MPI_Isend(data.data(), words_in(data), MPI_UINT32_T, link.rank, tag_of(device, link.device),
                      world_.handle(), &sends_.emplace_back());
            continue;
        }
        Port& peer = ports_[link.device];
        const auto is_from_here = [&](const HaloList::Link& back) {
            return back.rank == link.rank && back.device == device;
        };
        const auto back = std::ranges::find_if(peer.plan.receives.links, is_from_here);
        std::ranges::copy(data, message(*peer.inbox, *back).begin());
        count_arrival(peer);
    }
}

void HaloExchange::count_arrival(Port& port) {
    if (--port.missing_messages == 0) port.inbox->pass_to_device();
}

void HaloExchange::take_arrivals(bool wait) {
    int count = 0;
    arrived_.resize(receives_.size());
    (wait ? MPI_Waitsome : MPI_Testsome)(count_of(receives_), receives_.data(), &count, arrived_.data(),
                                         MPI_STATUSES_IGNORE);
    for (int i = 0; i < count; ++i) count_arrival(ports_[receiving_ports_[arrived_[i]]]);
    pending_receives_ -= count;
    if (pending_receives_ == 0) timeline_.record(message_track_, "halo in transit", started_at_, clock_seconds());
}

std::span<std::byte> HaloExchange::message(Mailbox& box, const HaloList::Link& link) const {
    const std::size_t item_bytes = values_ * ports_.front().device.info().scalar_bytes();
    return {box.host_data() + link.items.first * item_bytes, link.items.size() * item_bytes};
}

}  // namespace bora
