#pragma once

#include <vector>

#include "opencl/device/partial_sums.hpp"
#include "solver/exchange/halo_exchange.hpp"
#include "solver/linear/vector_space.hpp"

namespace bora {

// A rank's devices, and the ways in which they work together on vectors.
struct Crew {
    Communicator world;
    std::vector<Device*> devices;
    Timeline& timeline;
    bool hides_exchange = true;

    // work(number, device)
    template <class Work>
    void each(Work work) const {
        on_each_device(devices, [&](std::size_t i) { work(i, *devices[i]); });
    }

    // Updates the halo of `vector` during inner(number, device), and then calls interface(number, device).
    template <class Inner, class Interface>
    void overlap(HaloExchange& exchange, const Vector& vector, Inner inner, Interface interface) const {
        exchange.start(buffers_of(vector));
        if (!hides_exchange) {
            exchange.finish();
            exchange.drain();
        }
        each([&](std::size_t i, Device& device) { exchange.keep_moving(device, [&] { inner(i, device); }); });
        exchange.finish();
        each(interface);
    }

    void update_halo(HaloExchange& exchange, const Vector& vector) const {
        exchange.start(buffers_of(vector));
        exchange.finish();
    }

    static std::vector<const Buffer*> buffers_of(const Vector& vector) {
        std::vector<const Buffer*> buffers;
        for (const Buffer& buffer : vector) buffers.push_back(&buffer);
        return buffers;
    }
};

// Totals over all ranks from the kernels that start with SUM_ARRAYS.
class Totals {
public:
    Totals(const Crew& crew, std::span<const VectorSpace::Size> sizes, int count) : crew_(crew), count_(count) {
        for (std::size_t i = 0; i < sizes.size(); ++i) sums_.emplace_back(*crew.devices[i], sizes[i].rows, count);
    }

    // Collective. launch(number, start) calls start(kernel, its further arguments).
    template <class Launch>
    std::vector<double> operator()(Launch launch) const {
        start(launch);
        std::vector<PreciseSum> own(count_);
        for_each([&](auto at) {
            for (int k = 0; k < count_; ++k) own[k].high += at(k);
        });
        return crew_.world.sum(own);
    }

    // The two halves, for results that are not sums: take(at) gets the results of each work item.
    template <class Launch>
    void start(Launch launch) const {
        crew_.each([&](std::size_t i, Device& device) {
            launch(i, [&](Kernel kernel, const auto&... more) {
                device.launch(kernel, sums_[i].items, sums_[i].run, sums_[i].count, sums_[i].array, more...);
            });
        });
    }

    template <class Take>
    void for_each(Take take) const {
        for (const PartialSums& sums : sums_) sums.for_each([&](auto at, Index) { take(at); });
    }

private:
    const Crew& crew_;
    int count_;
    std::vector<PartialSums> sums_;
};

}  // namespace bora
