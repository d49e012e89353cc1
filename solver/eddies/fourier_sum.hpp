#pragma once

#include <complex>
#include <functional>
#include <span>
#include <vector>

#include "support/vec3.hpp"

namespace bora {

using ModeNumbers = std::array<int, 3>;

// The modes with 0 <= n[0] <= reach[0], |n[1]| <= reach[1] and |n[2]| <= reach[2]. Along an axis, a mode has n waves
// in a period.
struct ModeLattice {
    Vec3 periods;
    ModeNumbers reach;
};

// The real part of the sum of coefficient(n) exp(i k.x) at any points, to about 1e-5 of its amplitude. Time goes with
// the number of modes plus that of points, and memory with the box around the points. A point's value does not depend
// on the other points. `coefficient` is called from several threads.
std::vector<double> sum_modes(const ModeLattice& lattice,
                              const std::function<std::complex<double>(ModeNumbers)>& coefficient,
                              std::span<const Vec3> points);

}  // namespace bora
