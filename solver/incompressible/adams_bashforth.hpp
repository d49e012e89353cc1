#pragma once

#include "solver/flow/timekeeper.hpp"
#include "solver/incompressible/transport.hpp"

namespace bora {

// Chooses the length of each step, and the weights of the past rates in it, from bounds on the operators' spectra
// (after Trias & Lehmkuhl 2011).
class AdamsBashforth : public Timekeeper {
public:
    struct Step {
        double length = 0, end = 0;
        kernels::Extrapolation weights{};
    };

    // `step_before_last` is 0 until there has been one.
    AdamsBashforth(const TimeSettings& settings, Progress start, double step_before_last)
        : Timekeeper(settings, start), step_before_last_(step_before_last) {}

    [[nodiscard]] Step plan() const;
    void complete(const Step& step);

    // Takes note of the present state, whose survey lacks only the unit step.
    void observe(Survey survey, Transport::Limits limits);

    // The next step, or the one after a restart, starts without past rates.
    void forget() { progress_.last_step = step_before_last_ = 0; }

    [[nodiscard]] double step_before_last() const { return step_before_last_; }
    [[nodiscard]] const Transport::Limits& limits() const { return limits_; }

private:
    [[nodiscard]] double wanted_length() const;

    double step_before_last_;
    Transport::Limits limits_;
};

}  // namespace bora
