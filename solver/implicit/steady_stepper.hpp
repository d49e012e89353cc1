#pragma once

#include "solver/compressible/stepper.hpp"
#include "solver/implicit/newton.hpp"

namespace bora {

// Pseudo-transient continuation: a Newton step at a time, with a CFL number that rises while they succeed.
class SteadyStepper : public Stepper {
public:
    SteadyStepper(Flow& flow, const TimeSettings& settings, Progress start, Timeline& timeline);

    std::optional<std::string> step() override;
    void release_work_space() override { newton_.release_work_space(); }

private:
    Newton newton_;
};

}  // namespace bora
