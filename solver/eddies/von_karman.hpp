#pragma once

#include <cmath>

namespace bora {

// The shape of von Karman's energy spectrum, for a longitudinal integral length.
inline double von_karman(double wavenumber, double length) {
    const double x = 1.339 * length * wavenumber;
    return std::pow(x, 4) / std::pow(1 + x * x, 17.0 / 6);
}

}  // namespace bora
