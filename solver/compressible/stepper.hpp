#pragma once

#include <optional>
#include <string>

#include "solver/compressible/flow.hpp"

namespace bora {

// Takes a flow through time, or towards its steady state. Between steps, the flow's fluxes are those of its state.
class Stepper : public Timekeeper {
public:
    Stepper(Flow& flow, const TimeSettings& settings, Progress start);
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    virtual ~Stepper() = default;

    // Collective. If the run has diverged, says where and why, and leaves the last good state.
    virtual std::optional<std::string> step() = 0;

    // Frees what only a step needs, so that output does not add to the peak of memory.
    virtual void release_work_space() {}

    // After a change of the sources.
    void survey_again() { accept(flow_.survey(), 0); }

protected:
    // Evaluates and surveys the present state.
    void prime();
    void complete_step(const Survey& survey, double time);

    Flow& flow_;
};

}  // namespace bora
