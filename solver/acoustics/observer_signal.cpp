#include "solver/acoustics/observer_signal.hpp"

#include "solver/acoustics/interpolation.hpp"

namespace bora {

ObserverSignal::ObserverSignal(const Scene& scene, const BinLayout& layout)
    : layout_(layout),
      interval_(scene.numbers.interval),
      was_silent_(scene.numbers.was_silent != 0),
      under_way_(static_cast<std::size_t>(layout.rings) * layout.bins),
      past_(layout.rings) {
    history_.fill(under_way_);
    for (Index ring = 0; scene.is_flat() && ring < layout.rings; ++ring)
        waves_.emplace_back(std::exp(static_cast<double>(layout.first_ring + ring) / int{kernels::RINGS_AN_E_FOLD}));
    wave_states_.resize(waves_.size() * CylindricalWave::memory);
}

void ObserverSignal::add(double time, std::span<const double> bins) {
    constexpr double round_off = 1e-6;
    std::rotate(times_.begin(), times_.begin() + 1, times_.end());
    std::rotate(history_.begin(), history_.begin() + 1, history_.end());
    times_.back() = time;
    std::ranges::copy(bins, history_.back().begin());
    if (++added_ == 1) first_emission_ = next_emission_ = std::ceil(time / interval_ - round_off);
    while (added_ >= 4 && next_emission_ <= times_[2] / interval_ + round_off) emit();
}

void ObserverSignal::emit() {
    const auto weights = cubic_weights(times_, next_emission_ * interval_);
    const auto sent = [&](std::size_t i) {
        return weights[0] * history_[0][i] + weights[1] * history_[1][i] + weights[2] * history_[2][i] +
               weights[3] * history_[3][i];
    };
    const bool has_steady_past = next_emission_ == first_emission_ && !(was_silent_ && first_emission_ == 0);
    double pressure = 0;
    for (std::size_t ring = 0; ring < past_.size(); ++ring) {
        const std::size_t first = ring * layout_.bins, end = first + layout_.bins;
        for (std::size_t i = end; has_steady_past && i-- > first;) {
            under_way_[i] = past_[ring];
            past_[ring] += sent(i);
        }
        const double arriving = under_way_[first] + sent(first);
        for (std::size_t i = first + 1; i < end; ++i) under_way_[i - 1] = under_way_[i] + sent(i);
        pressure += waves_.empty() ? arriving
                                   : waves_[ring].steady_gain() * past_[ring] +
                                         waves_[ring].filter(arriving - past_[ring],
                                                             &wave_states_[ring * CylindricalWave::memory]);
    }
    const int latency = waves_.empty() ? 0 : CylindricalWave::latency;
    if (next_emission_ - first_emission_ >= layout_.bins - 1 + latency) samples_.push_back(pressure);
    end_ = ++next_emission_ + static_cast<double>(layout_.first_bin - latency);
}

double ObserverSignal::take_sample() {
    const double pressure = samples_.front();
    samples_.pop_front();
    return pressure;
}

double ObserverSignal::arrival_of(double time) const {
    return std::max(time, first_emission_ * interval_) +
           (static_cast<double>(layout_.first_bin + layout_.bins) - 1.5) * interval_;
}

std::vector<double> ObserverSignal::save() const {
    std::vector saved{added_, first_emission_, next_emission_, end_};
    const auto put = [&](const auto& values) { saved.insert(saved.end(), values.begin(), values.end()); };
    put(times_);
    for (const auto& bins : history_) put(bins);
    for (const auto* values : {&under_way_, &past_, &wave_states_}) put(*values);
    put(samples_);
    return saved;
}

void ObserverSignal::restore(std::span<const double> saved) {
    auto next = saved.begin();
    for (double* value : {&added_, &first_emission_, &next_emission_, &end_}) *value = *next++;
    const auto get = [&](auto& values) { next = std::ranges::copy_n(next, std::ssize(values), values.begin()).in; };
    get(times_);
    for (auto& bins : history_) get(bins);
    for (auto* values : {&under_way_, &past_, &wave_states_}) get(*values);
    samples_.assign(next, saved.end());
}

}  // namespace bora
