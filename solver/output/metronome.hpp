#pragma once

#include <cmath>
#include <utility>

#include "solver/flow/timekeeper.hpp"

namespace bora {

// Picks the steps of a cadence: each multiple of its steps, or the first to reach each multiple of its interval.
// A restart changes none of them.
class Metronome {
public:
    Metronome(Cadence cadence, const Progress& start) : cadence_(cadence), beats_(beats_until(start.time)) {}

    [[nodiscard]] bool is_silent() const { return !cadence_.steps && !cadence_.interval; }

    // Ask at every step.
    bool is_due(const Progress& now) {
        if (cadence_.steps) return now.step % *cadence_.steps == 0;
        const double before = std::exchange(beats_, beats_until(now.time));
        return cadence_.interval && (now.step == 0 || beats_ > before);
    }

private:
    [[nodiscard]] double beats_until(double time) const {
        constexpr double round_off = 1e-6;  // in the sum of the steps
        return cadence_.interval ? std::floor(time / *cadence_.interval + round_off) : 0;
    }

    Cadence cadence_;
    double beats_;
};

}  // namespace bora
