#pragma once

#include <optional>
#include <vector>

#include "support/index.hpp"
#include "support/vec3.hpp"

namespace bora {

using Stresses = std::array<double, 6>;  // xx, yy, zz, xy, yz, xz

// The lower triangular matrix A for which A A^T is a stress tensor (Lund, Wu and Squires 1998).
struct StressFactor {
    std::array<Vec3, 3> rows;

    // None unless the stresses are those of some motion.
    static std::optional<StressFactor> of(const Stresses& stresses);

    [[nodiscard]] Vec3 operator()(Vec3 v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
    [[nodiscard]] Vec3 transposed(Vec3 v) const { return v.x * rows[0] + v.y * rows[1] + v.z * rows[2]; }
};

// direction cos(wave.x - frequency t + phase)
struct InletMode {
    Vec3 wave, direction;
    double frequency = 0, phase = 0;
};

// An inlet as a whole.
struct InletSurvey {
    int dimension = 3;
    Vec3 periods;     // 0 along an axis that has none
    Vec3 convection;  // the velocity that carries the eddies in
    Stresses mean_stresses{};
    GlobalIndex seed = 0;
};

// For each wavenumber, a mode for each dimension. Their directions are at right angles, so any mix of shells has
// exactly unit stresses. Under the mean stresses' factor, each mode is free of divergence; and each is periodic.
std::vector<InletMode> draw_inlet_modes(const InletSurvey& inlet, const std::vector<double>& wavenumbers);

}  // namespace bora
