#pragma once

#include <memory>
#include <optional>

#include "solver/compressible/flow.hpp"
#include "solver/implicit/newton_part.hpp"
#include "solver/linear/krylov.hpp"
#include "solver/linear/multigrid.hpp"

namespace bora {

// Newton steps on a flow's true residual, damped by a pseudo time step. All calls are collective.
class Newton : private Operator {
public:
    struct Request {
        bool is_turbulence_alone = false;  // by the stored Jacobian, whose step keeps it positive and is always taken
        kernels::Stepping stepping;
        double time = 0;
        double tolerance = 0.1;  // of the linear solver
        double worst_gain = 1;   // that a full step may have, unless it is wild
        bool is_light = false;   // the time step is so short that a light preconditioner will do
    };

    struct Outcome {
        bool is_taken = false;
        double norm = 0;   // of the weighted imbalance before the step
        double gain = 1;   // the imbalance after the step, pseudo time included, over that before
        double share = 1;  // of the full step that was taken
        double flow_change = 0, eddy_change = 0;  // the largest of the full step, relative to the state
        KrylovSolver::Outcome linear;

        [[nodiscard]] bool is_wild() const { return flow_change > 2; }
    };

    Newton(Flow& flow, const TimeSettings& settings, Timeline& timeline);

    // The weights are those of the present and the earlier state in the backward difference. Leaves a first guess.
    void begin_time_step(double present_weight, double earlier_weight, double lead);

    // The flow must have been evaluated and surveyed. It is left evaluated, in the new state or else in the old one.
    Outcome step(const Request& request);

    // Until the next step.
    void release_work_space() { solver_.reset(); }

private:
    void apply(Vector& in, Vector& out) override;  // the Jacobian, by differences

    template <class Work>
    void on_all_parts(Work work);
    void imbalances(double scale, double offset_factor, Vector& out);
    std::vector<double> largest_changes(const Vector& change);
    KrylovSolver::Outcome solve(const Request& request);
    void search_line(const Request& request, Outcome& outcome);

    Flow& flow_;
    bool is_matrix_free_;
    std::vector<NewtonPart> parts_;
    std::optional<BlockMatrix> matrix_;
    std::optional<Multigrid> multigrid_;
    std::optional<VectorSpace> space_;
    std::unique_ptr<KrylovSolver> solver_;
    Vector residual_, change_;
    kernels::Stepping stepping_{};
    double time_ = 0;
};

}  // namespace bora
