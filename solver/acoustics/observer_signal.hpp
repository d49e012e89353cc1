#pragma once

#include <deque>
#include <limits>

#include "solver/acoustics/cylindrical_wave.hpp"
#include "solver/acoustics/delay_bins.hpp"

namespace bora {

// Turns an observer's delay bins, at the flow's own times, into its pressure at whole multiples of the interval.
class ObserverSignal {
public:
    ObserverSignal(const Scene& scene, const BinLayout& layout);

    void add(double time, std::span<const double> bins);

    // Samples are numbered by their time over the interval. Only those to which every panel has given are kept.
    [[nodiscard]] bool has_samples() const { return !samples_.empty(); }
    [[nodiscard]] double first_sample() const { return end_ - static_cast<double>(samples_.size()); }
    [[nodiscard]] double end() const { return end_; }  // no sample before it is still to come
    double take_sample();

    // When all that was sent at `time`, or at the signal's start if that is later, has arrived.
    [[nodiscard]] double arrival_of(double time) const;

    [[nodiscard]] std::vector<double> save() const;
    void restore(std::span<const double> saved);

private:
    void emit();

    BinLayout layout_;
    double interval_;
    bool was_silent_;
    std::vector<CylindricalWave> waves_;  // none in 3D

    double added_ = 0, first_emission_ = 0, next_emission_ = 0, end_ = std::numeric_limits<double>::lowest();
    std::array<double, 4> times_{};
    std::array<std::vector<double>, 4> history_;
    std::vector<double> under_way_;  // by ring, and by the time left to arrive
    std::vector<double> past_;       // each ring's steady value before the start
    std::vector<double> wave_states_;
    std::deque<double> samples_;
};

}  // namespace bora
