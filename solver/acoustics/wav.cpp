#include "solver/acoustics/wav.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "support/atomic_file.hpp"

namespace bora {
namespace {

constexpr int rate = 48000;
constexpr double longest_seconds = 60;

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

// Lanczos's filter, widened where samples are dropped so that ultrasound does not fold down.
std::vector<double> resampled(std::span<const double> signal, double stride) {
    constexpr double lobes = 6;
    const double width = std::max(1.0, stride), last = static_cast<double>(signal.size() - 1);
    const double first = std::max(0.0, last - longest_seconds * rate * stride);
    std::vector<double> samples(static_cast<std::size_t>((last - first) / stride) + 1);
#pragma omp parallel for
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double place = first + static_cast<double>(i) * stride;
        const auto end = static_cast<std::size_t>(std::min(last, place + lobes * width)) + 1;
        for (auto k = static_cast<std::size_t>(std::max(0.0, std::ceil(place - lobes * width))); k < end; ++k) {
            const double x = (static_cast<double>(k) - place) / width;
            samples[i] += signal[k] * sinc(x) * sinc(x / lobes);
        }
    }
    return samples;
}

}  // namespace

double audible_speed(double frequency) {
    return frequency >= 40 && frequency <= 12000 ? 1 : std::exp2(std::round(std::log2(440 / frequency)));
}

void write_wav(const std::filesystem::path& path, std::span<const double> signal, double step) {
    const std::vector<double> samples = resampled(signal, 1 / (rate * step));
    double peak = 1e-300;
    for (const double sample : samples) peak = std::max(peak, std::abs(sample));

    std::string bytes;
    const auto put = [&](std::int64_t number, int size) {
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
    };
    const std::int64_t data_size = 2 * std::ssize(samples);
    bytes += "RIFF";
    put(36 + data_size, 4);
    bytes += "WAVEfmt ";
    // The chunk's size, PCM, one channel, samples and bytes a second, bytes and bits a sample.
    for (const auto& [number, size] : {std::pair(16, 4), {1, 2}, {1, 2}, {rate, 4}, {2 * rate, 4}, {2, 2}, {16, 2}})
        put(number, size);
    bytes += "data";
    put(data_size, 4);
    for (const double sample : samples) put(std::llround(30000 * (sample / peak)), 2);
    write_atomically(path, bytes);
}

}  // namespace bora
