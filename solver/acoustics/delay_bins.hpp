#pragma once

#include "opencl/device/device_array.hpp"
#include "solver/acoustics/scene.hpp"
#include "solver/case/acoustics.hpp"
#include "support/communicator.hpp"

namespace bora {

// An observer's bins: for each ring, one for each delay of first_bin, first_bin + 1 ... sampling intervals.
// In 3D there is one ring.
struct BinLayout {
    GlobalIndex first_bin = 0;
    Index bins = 0;
    Index first_ring = 0, rings = 1;
};

// The sum over the surface, for one instant of the flow. It keeps no history, so the panels may be shared out in any
// way, and the sums are exact, so every way gives the same bits.
class DelayBins {
public:
    // Collective. Throws InputError for an observer inside the surface or too near it.
    DelayBins(const Communicator& world, Device& device, const Scene& scene, const std::vector<Observer>& observers);

    // Collective. What the panels now send to each observer, by delay; on the root alone.
    [[nodiscard]] Ragged<double> sort(std::span<const PanelSource> sources);

    [[nodiscard]] const std::vector<BinLayout>& layouts() const { return layouts_; }

private:
    Communicator world_;
    Device& device_;
    kernels::Propagation air_{};
    double interval_, weight_;
    int chunks_ = 1;
    std::vector<BinLayout> layouts_;
    DeviceArray<kernels::scalar> listeners_, places_, panels_, sources_, taps_, totals_;
};

}  // namespace bora
