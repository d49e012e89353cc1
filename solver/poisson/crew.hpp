#pragma once

#include <vector>

#include "solver/exchange/halo_exchange.hpp"
#include "solver/exchange/reduce.hpp"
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

    static std::vector<const Buffer*> buffers_of(const Vector& vector) {
        std::vector<const Buffer*> buffers;
        for (const Buffer& buffer : vector) buffers.push_back(&buffer);
        return buffers;
    }
};

// Totals and largest values over all ranks, from the kernels that start with SUM_ARRAYS.
class Totals {
public:
    Totals(const Crew& crew, std::span<const VectorSpace::Size> sizes, kernels::Reduction form)
        : crew_(crew), form_(form) {
        for (std::size_t i = 0; i < sizes.size(); ++i) sums_.emplace_back(*crew.devices[i], sizes[i].rows, form.end);
    }

    // Collective. launch(number, start) calls start(kernel, its further arguments).
    template <class Launch>
    std::vector<double> operator()(Launch launch) const {
        crew_.each([&](std::size_t i, Device& device) {
            launch(i, [&](Kernel kernel, const auto&... more) {
                device.launch(kernel, sums_[i].items, sums_[i].run, sums_[i].count, sums_[i].array, more...);
            });
        });
        return reduce(crew_.world, form_, sums_);
    }

private:
    const Crew& crew_;
    kernels::Reduction form_;
    std::vector<PartialSums> sums_;
};

}  // namespace bora
