#include "opencl/device/partial_sums.hpp"

namespace bora {
namespace {

constexpr Index most_items_read = 256;
constexpr Index fold_factor = 32;

// Enough to fill the device, and no more than there are values.
Index item_count(const DeviceInfo& info, Index values) {
    return std::min(values, info.compute_units * (info.is_cpu ? 128 : 512));
}

}  // namespace

PartialSums::PartialSums(Device& device, Index values, int stride)
    : count(values),
      items{0, item_count(device.info(), values)},
      run(values == 0 ? 0 : (values - 1) / items.end + 1),
      array(device, static_cast<std::size_t>(items.end) * stride),
      device_(&device),
      stride_(stride) {
    for (Index left = items.end; left > most_items_read && !device.info().is_host;) {
        left = round_up(left / fold_factor, kernels::BLOCK);
        folds_.emplace_back(device, static_cast<std::size_t>(left) * stride);
    }
}

void PartialSums::add_to(kernels::Reduction form, std::span<PreciseSum> sums, std::span<double> largest) const {
    form.stride = stride_;
    const DeviceArray<kernels::scalar>* last = &array;
    for (const auto& fold : folds_) {
        const Index left = count_of(fold) / stride_;
        device_->launch(Kernel::fold_partials, {0, left * form.end}, form, count_of(*last) / stride_, *last, left,
                        fold);
        last = &fold;
    }
    const auto results = last->read();
    for (Index item = 0; item < count_of(results) / stride_; ++item) {
        const auto at = [&](int component) { return results[packed_position(item, stride_, component)]; };
        for (int k = 0; k < form.precise_end; k += 2) sums[k] += PreciseSum{at(k), at(k + 1)};
        for (int k = form.precise_end; k < form.sums_end; ++k) sums[k].high += at(k);
        for (int k = form.sums_end; k < form.end; ++k) largest[k] = std::max(largest[k], at(k));
    }
}

std::pair<double, Index> PartialSums::peak_of(int component) const {
    const auto results = array.read();
    const int lanes = device_->info().lanes;
    std::pair peak(-1.0, 0);
    for (Index item = 0; item < items.end; ++item) {
        const double value = results[packed_position(item, stride_, component)];
        const auto turn = static_cast<Index>(results[packed_position(item, stride_, component + 1)]);
        const Index place = lanes == 1 ? item + turn * items.end : (item / lanes * run + turn) * lanes + item % lanes;
        if (value > peak.first && place < count) peak = {value, place};
    }
    return peak;
}

}  // namespace bora
