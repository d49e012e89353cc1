#pragma once

#include "solver/incompressible/inlets.hpp"
#include "solver/poisson/poisson_solver.hpp"

namespace bora {

// Takes a predicted velocity to one whose flows through the faces leave no cell with a net inflow. All is collective.
class Projection {
public:
    explicit Projection(LiquidFlow& flow) : Projection(flow, PressureMatrix(flow)) {}

    // Moves the boundaries and sources.
    void move_to(double time);

    // The pressure for the flow's predicted motions. `noise` is the round-off in the cells' net flows.
    PoissonSolver::Outcome find_pressure(kernels::Projecting projecting, double noise);

    // The motions and flows from the predicted motions, the pressure and the earlier temperature.
    void correct(kernels::Projecting projecting);

    [[nodiscard]] bool is_closed() const { return is_closed_; }
    [[nodiscard]] PoissonSolver& solver() { return solver_; }
    [[nodiscard]] const PoissonSolver& solver() const { return solver_; }

private:
    Projection(LiquidFlow& flow, PressureMatrix pressure);

    void launch_on_rim(std::size_t part, kernels::Projecting projecting, bool has_pressure) const;

    LiquidFlow& flow_;
    Inlets inlets_;
    PoissonSolver solver_;
    Vector inflows_;
    bool is_closed_ = true;
};

}  // namespace bora
