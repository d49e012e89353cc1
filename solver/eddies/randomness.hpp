#pragma once

#include <cstdint>
#include <initializer_list>
#include <numbers>

#include "support/vec3.hpp"

namespace bora {

constexpr double full_turn = 2 * std::numbers::pi;

// SplitMix64 (Steele, Lea and Flood 2014). Keys name a stream, so any rank can draw any part of a field, in any order.
// The standard library's distributions differ between its makers.
class Randomness {
public:
    Randomness(std::initializer_list<std::int64_t> keys) {
        for (const std::int64_t key : keys) state_ = next() ^ static_cast<std::uint64_t>(key);
    }

    // In [0, 1).
    double uniform() { return 0x1p-53 * static_cast<double>(next() >> 11); }

    // A unit vector at right angles to the given one; in 2D, within the plane.
    Vec3 across(Vec3 direction, int dimension) {
        if (dimension == 2) return (uniform() < 0.5 ? 1 : -1) * unit(cross(direction, {0, 0, 1}));
        const Vec3 first = unit(cross(direction, std::abs(direction.x) < 0.7 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
        const double angle = full_turn * uniform();
        return std::cos(angle) * first + std::sin(angle) * cross(direction, first);
    }

    Vec3 direction(int dimension) {
        const double z = dimension == 2 ? 0 : 2 * uniform() - 1;
        const double angle = full_turn * uniform();
        return {std::sqrt(1 - z * z) * std::cos(angle), std::sqrt(1 - z * z) * std::sin(angle), z};
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_ = 0;
};

}  // namespace bora
