#include "opencl/device/limits.hpp"

#include <limits>

#include "opencl/device/partial_sums.hpp"

namespace bora {

double best_seconds(Device& device, const std::function<void()>& work) {
    constexpr int rounds = 16;
    double best = std::numeric_limits<double>::max();
    for (int round = 0; round < rounds; ++round) {
        const double before = device.busy_seconds();
        work();
        device.finish();
        best = std::min(best, device.busy_seconds() - before);
    }
    return best;
}

DeviceLimits measure_limits(Device& device) {
    constexpr std::uint64_t wanted_bytes = 512U << 20U;
    constexpr int rounds = 2048;
    const DeviceInfo& info = device.info();
    const std::uint64_t bytes = std::min({wanted_bytes, info.largest_buffer / 2, info.memory / 8});
    const Index count = round_up(static_cast<Index>(bytes / info.scalar_bytes()), kernels::BLOCK);
    const DeviceArray<kernels::scalar> a(device, count), b(device, count), c(device, count);
    const PartialSums sums(device, count, 1);
    const IndexRange items{0, std::min(count, 8192 * info.compute_units)};
    const double triad = best_seconds(device, [&] { device.launch(Kernel::triad, {0, count}, a, b, c); });
    const double reading = best_seconds(
        device, [&] { device.launch(Kernel::read_three, sums.items, sums.run, count, a, b, c, sums.array); });
    const double computing = best_seconds(device, [&] { device.launch(Kernel::multiply_adds, items, rounds, 0.5, a); });
    return {4 * static_cast<double>(bytes) / triad, 3 * static_cast<double>(bytes) / reading,
            2.0 * int{kernels::PEAK_CHAINS} * rounds * items.size() / computing};
}

}  // namespace bora
