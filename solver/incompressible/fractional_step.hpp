#pragma once

#include "solver/eddies/flow_rate.hpp"
#include "solver/incompressible/adams_bashforth.hpp"
#include "solver/incompressible/liquid_view.hpp"
#include "solver/incompressible/projection.hpp"
#include "solver/incompressible/tally.hpp"

namespace bora {

// Predicts the motions from their past rates, and projects them. Between steps, the newest rates are the state's.
class FractionalStep : public Solver {
public:
    explicit FractionalStep(const Placement& placement);

    std::optional<std::string> step() override;
    void save(Checkpoint& checkpoint) const override;
    void set_overlap(bool hides_exchange) override { flow_.crew.hides_exchange = hides_exchange; }

    [[nodiscard]] const Timekeeper& timekeeper() const override { return clock_; }
    [[nodiscard]] Fields fields() const override { return view_.fields(); }
    [[nodiscard]] Readings readings() const override;
    [[nodiscard]] Vec3 place_of_largest_residual() const override {
        return tally_.place_of_largest_change(peaks_.acceleration, peaks_.warming);
    }

private:
    // The largest root mean square rates of change so far.
    struct Peaks {
        double acceleration = 0, warming = 0;
    };

    // Over the last step: see Survey.
    struct Change {
        double residual = 0, relative = 1;
    };

    void start(const Checkpoint* field);
    void resume(const Checkpoint& saved);
    void predict(const kernels::Extrapolation& weights);
    [[nodiscard]] Change change_over(double length, const Tally::Means& means);
    void evaluate(const Tally::Means& means, Change change);
    std::string give_up(const std::string& why);

    LiquidFlow flow_;
    Projection projection_;
    Transport transport_;
    Tally tally_;
    LiquidView view_;
    AdamsBashforth clock_;
    std::array<Vector, 3> rates_;  // newest first
    std::optional<FlowRateControl> flow_rate_;
    Vec3 mean_velocity_;
    Peaks peaks_;
    int iterations_ = 0;
};

}  // namespace bora
