#pragma once

#include "solver/compressible/stepper.hpp"

namespace bora {

// The four-stage, third-order strong-stability-preserving Runge-Kutta scheme (Kraaijevanger 1991), with one time step
// for all cells or, in a steady run, one for each.
class ExplicitStepper : public Stepper {
public:
    using Stepper::Stepper;

    std::optional<std::string> step() override;
    void release_work_space() override;

private:
    [[nodiscard]] std::string advice() const;
    Survey attempt(double length);
};

}  // namespace bora
