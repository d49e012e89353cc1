#pragma once

#include <array>

namespace bora {

// Convolves a signal with the tail of the 2D Green's function, 1 / sqrt(s (s + 2 distance)) at a time s after the
// front. The tail never ends; all but its start is a sum of exponentials, so the memory is fixed.
class CylindricalWave {
public:
    static constexpr int latency = 1;  // samples by which the output lags
    static constexpr int near_lags = 18, modes = 34;
    static constexpr int memory = near_lags + modes;

    explicit CylindricalWave(double distance);  // in sampling intervals

    // `state` has `memory` values, which start at zero.
    double filter(double input, double* state) const;

    // The output for a unit input that has always been there, but for a constant that all distances share.
    [[nodiscard]] double steady_gain() const { return steady_gain_; }

private:
    std::array<double, near_lags> weights_{};
    std::array<double, modes> decays_{}, amplitudes_{};
    double steady_gain_;
};

}  // namespace bora
