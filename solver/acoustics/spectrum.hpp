#pragma once

#include <span>
#include <vector>

namespace bora {

// Of a mean square pressure, re 20 micropascals.
double decibels(double mean_square);

// The factor on a mean square (IEC 61672).
double a_weighting(double frequency);

// One-sided, from frequency 0.
struct Spectrum {
    double spacing = 0;    // between the bins
    double bandwidth = 0;  // the window's: a tone's mean square over its peak density
    std::vector<double> density;

    // The mean square between two frequencies, plain or A-weighted.
    [[nodiscard]] double band(double low, double high, bool is_weighted) const;

    // Interpolated between the bins.
    [[nodiscard]] double peak_frequency() const;
};

// The length for `segments` that overlap by half; shortened to one that transforms fast, and to a limit.
std::size_t segment_length(std::size_t samples, int segments);

// Welch's method (1967). `window` has the coefficients of a sum of cosines.
Spectrum welch(std::span<const double> signal, double step, std::size_t length, std::span<const double> window);

}  // namespace bora
