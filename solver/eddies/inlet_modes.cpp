#include "solver/eddies/inlet_modes.hpp"

#include <algorithm>
#include <limits>

#include "solver/eddies/randomness.hpp"

namespace bora {
namespace {

constexpr int most_draws = 2000;
constexpr double wavenumber_tolerance = 0.3;

// A mode that lies along the flow hardly changes in time, and would pass for a part of the mean.
constexpr double least_streamwise_share = 0.15;

// A wave vector of about the given length, at right angles to the mode's velocity.
Vec3 draw_wave(const InletSurvey& inlet, const StressFactor& factor, Vec3 direction, double wavenumber,
               Randomness& random) {
    const Vec3 across = random.across(direction, inlet.dimension);
    const auto& [a, b, c] = factor.rows;
    Vec3 wave{0, 0, across.z / c.z};  // solves factor.transposed(wave) = across
    wave.y = (across.y - c.y * wave.z) / b.y;
    wave.x = (across.x - b.x * wave.y - c.x * wave.z) / a.x;
    wave = wavenumber * unit(wave);

    const Vec3 velocity = factor(direction);
    Vec3 free_part = velocity;
    for (int axis = 0; axis < 3; ++axis) {
        if (inlet.periods[axis] == 0) continue;
        wave[axis] = std::round(wave[axis] * inlet.periods[axis] / full_turn) * full_turn / inlet.periods[axis];
        free_part[axis] = 0;
    }
    return wave - dot(wave, velocity) / dot(free_part, free_part) * free_part;
}

std::vector<InletMode> draw_shell(const InletSurvey& inlet, const StressFactor& factor, double wavenumber,
                                  Randomness& random) {
    std::vector<InletMode> best;
    double least_fault = std::numeric_limits<double>::infinity();
    for (int draw = 0; draw < most_draws && least_fault > 0; ++draw) {
        const Vec3 first = random.direction(inlet.dimension);
        const Vec3 second = random.across(first, inlet.dimension);
        const std::array directions{first, second, cross(first, second)};
        std::vector<InletMode> modes;
        double fault = 0;
        for (int i = 0; i < inlet.dimension; ++i) {
            const Vec3 wave = draw_wave(inlet, factor, directions[i], wavenumber, random);
            modes.push_back({wave, directions[i], dot(wave, inlet.convection), full_turn * random.uniform()});
            fault += std::max(std::abs(norm(wave) / wavenumber - 1) - wavenumber_tolerance, 0.0) +
                     std::max(least_streamwise_share - std::abs(dot(wave, unit(inlet.convection))) / wavenumber, 0.0);
        }
        if (!(fault < least_fault)) continue;
        least_fault = fault;
        best = modes;
    }
    return best;
}

}  // namespace

std::optional<StressFactor> StressFactor::of(const Stresses& stresses) {
    const auto [xx, yy, zz, xy, yz, xz] = stresses;
    const std::array<Vec3, 3> given{{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}}};
    const double round_off = 1e-9 * (std::abs(xx) + std::abs(yy) + std::abs(zz));
    StressFactor factor{};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j <= i; ++j) {
            const double rest = given[i][j] - dot(factor.rows[i], factor.rows[j]);
            const double pivot = factor.rows[j][j];
            if (j == i ? rest < -round_off : pivot == 0 && std::abs(rest) > round_off) return {};
            factor.rows[i][j] = j == i ? std::sqrt(std::max(rest, 0.0)) : pivot > 0 ? rest / pivot : 0;
        }
    }
    return factor;
}

std::vector<InletMode> draw_inlet_modes(const InletSurvey& inlet, const std::vector<double>& wavenumbers) {
    Stresses stresses = inlet.mean_stresses;
    const double trace = stresses[0] + stresses[1] + stresses[2];
    for (int axis = 0; axis < 3; ++axis) stresses[axis] += trace > 0 ? 1e-4 * trace : 1;  // so that it has an inverse
    const StressFactor factor = StressFactor::of(stresses).value();
    Randomness random{inlet.seed};
    std::vector<InletMode> modes;
    for (const double wavenumber : wavenumbers)
        std::ranges::copy(draw_shell(inlet, factor, wavenumber, random), std::back_inserter(modes));
    return modes;
}

}  // namespace bora
