#include "solver/acoustics/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <kissfft/kissfft.hh>
#include <numbers>
#include <numeric>

namespace bora {
namespace {

constexpr double faintest = 1e-60;  // keeps the level of silence finite
constexpr std::size_t shortest_segment = 8, longest_segment = 1 << 16;

bool has_small_factors(std::size_t number) {
    for (const std::size_t factor : {2, 3, 5}) {
        while (number % factor == 0) number /= factor;
    }
    return number == 1;
}

}  // namespace

double decibels(double mean_square) { return 10 * std::log10(std::max(mean_square, faintest) / (2e-5 * 2e-5)); }

double a_weighting(double frequency) {
    const auto response = [](double f) {
        const auto high_pass = [&](double corner) { return f * f / (f * f + corner * corner); };
        return std::pow(high_pass(20.6) * (1 - high_pass(12194)), 2) * high_pass(107.7) * high_pass(737.9);
    };
    return response(frequency) / response(1000);
}

double Spectrum::band(double low, double high, bool is_weighted) const {
    double sum = 0;
    const double last = std::min(high / spacing + 0.5, static_cast<double>(density.size() - 1));
    for (auto bin = std::lround(low / spacing); static_cast<double>(bin) <= last; ++bin) {
        const double middle = static_cast<double>(bin) * spacing;
        const double overlap = std::min(high, middle + spacing / 2) - std::max(low, middle - spacing / 2);
        sum += density[bin] * overlap * (is_weighted ? a_weighting(middle) : 1);
    }
    return sum;
}

double Spectrum::peak_frequency() const {
    const auto peak = std::max_element(density.begin() + 1, density.end() - 1);
    const double before = decibels(peak[-1]), top = decibels(peak[0]), after = decibels(peak[1]);
    const double bend = 2 * top - before - after;
    const double shift = bend > 0 ? std::clamp((after - before) / (2 * bend), -0.5, 0.5) : 0;
    return (static_cast<double>(peak - density.begin()) + shift) * spacing;
}

std::size_t segment_length(std::size_t samples, int segments) {
    std::size_t half = std::clamp(2 * samples / (segments + 1), shortest_segment, longest_segment) / 2;
    while (!has_small_factors(half)) --half;
    return 2 * half;
}

Spectrum welch(std::span<const double> signal, double step, std::size_t length, std::span<const double> window) {
    const auto size = static_cast<double>(length);
    std::vector<double> shape(length);
    for (std::size_t i = 0; i < length; ++i) {
        for (std::size_t k = 0; k < window.size(); ++k)
            shape[i] += window[k] * std::cos(2 * std::numbers::pi * static_cast<double>(k * i) / size);
    }
    const double sum = std::accumulate(shape.begin(), shape.end(), 0.0);
    const double power = std::inner_product(shape.begin(), shape.end(), shape.begin(), 0.0);
    Spectrum spectrum{1 / (size * step), power / (sum * sum * step), std::vector<double>(length / 2 + 1)};

    const std::size_t spare = signal.size() - length, gaps = (2 * spare + length / 2) / length;
    const kissfft<double> transform(length, false);
    std::vector<std::complex<double>> segment(length), bins(length);
    for (std::size_t i = 0; i <= gaps; ++i) {
        const auto part = signal.subspan(gaps == 0 ? spare : spare * i / gaps, length);
        const double mean = std::inner_product(part.begin(), part.end(), shape.begin(), 0.0) / sum;
        for (std::size_t k = 0; k < length; ++k) segment[k] = shape[k] * (part[k] - mean);
        transform.transform(segment.data(), bins.data());
        for (std::size_t k = 0; k <= length / 2; ++k) {
            const double sides = k == 0 || k == length / 2 ? 1 : 2;
            spectrum.density[k] += sides * std::norm(bins[k]) * step / (power * static_cast<double>(gaps + 1));
        }
    }
    return spectrum;
}

}  // namespace bora
