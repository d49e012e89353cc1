#pragma once

#include <filesystem>
#include <span>

namespace bora {

// 1 if a tone of this frequency can be heard; otherwise the power of two that brings it near 440 Hz.
double audible_speed(double frequency);

// Writes at most the last minute of a signal without a mean, at 48 kHz and 16 bits, with its peak near full scale.
void write_wav(const std::filesystem::path& path, std::span<const double> signal, double step);

}  // namespace bora
