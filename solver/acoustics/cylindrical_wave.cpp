#include "solver/acoustics/cylindrical_wave.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/acoustics/interpolation.hpp"

namespace bora {
namespace {

// exp(-x) I0(x)
double scaled_bessel(double x) {
    return x < 500 ? std::exp(-x) * std::cyl_bessel_i(0.0, x) : (1 + 0.125 / x) / std::sqrt(2 * std::numbers::pi * x);
}

}  // namespace

CylindricalWave::CylindricalWave(double distance) : steady_gain_(-std::log(distance)) {
    // The start of the tail is integrated against a piecewise cubic signal, in the root of s, where it is smooth.
    constexpr int points = 64;
    constexpr std::array places{-1.0, 0.0, 1.0, 2.0};
    for (int piece = 0; piece < near_lags; ++piece) {
        const double first = std::sqrt(piece), width = (std::sqrt(piece + 1) - first) / points;
        for (int i = 0; i < points; ++i) {
            const double s = std::pow(first + (i + 0.5) * width, 2);
            const auto shares = cubic_weights(places, s - piece);
            for (int j = 0; j < 4 && piece + j < near_lags; ++j)
                weights_[piece + j] += shares[j] * 2 * width / std::sqrt(s + 2 * distance);
        }
    }
    // The tail is the Laplace transform of scaled_bessel(rate * distance): the trapezoidal rule in log(rate).
    constexpr double spacing = 0.7;
    for (int mode = 0; mode < modes; ++mode) {
        const double rate = std::exp(-spacing * mode);
        decays_[mode] = std::exp(-rate);
        amplitudes_[mode] = spacing * rate * scaled_bessel(rate * distance) * std::exp(-rate * (near_lags - latency));
    }
}

double CylindricalWave::filter(double input, double* state) const {
    double* const recent = state;
    double* const old = state + near_lags;
    const double leaving = recent[near_lags - 1];
    std::shift_right(recent, old, 1);
    recent[0] = input;
    double output = 0;
    for (int lag = 0; lag < near_lags; ++lag) output += weights_[lag] * recent[lag];
    for (int mode = 0; mode < modes; ++mode) {
        old[mode] = decays_[mode] * old[mode] + leaving;
        output += amplitudes_[mode] * old[mode];
    }
    return output;
}

}  // namespace bora
