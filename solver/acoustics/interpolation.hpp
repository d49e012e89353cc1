#pragma once

#include <array>
#include <span>

namespace bora {

// Of the values at four places, for the cubic through them.
inline std::array<double, 4> cubic_weights(std::span<const double, 4> places, double at) {
    std::array<double, 4> weights{1, 1, 1, 1};
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) weights[i] *= i == j ? 1 : (at - places[j]) / (places[i] - places[j]);
    }
    return weights;
}

}  // namespace bora
