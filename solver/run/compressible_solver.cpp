#include "solver/run/compressible_solver.hpp"

#include "solver/compressible/explicit_stepper.hpp"
#include "solver/compressible/flow_state.hpp"
#include "solver/compressible/gas_datum.hpp"
#include "solver/compressible/model.hpp"
#include "solver/eddies/flow_rate.hpp"
#include "solver/implicit/bdf2_stepper.hpp"
#include "solver/implicit/steady_stepper.hpp"

namespace bora {
namespace {

constexpr int rehearsed_evaluations = 4;

std::unique_ptr<Stepper> make_stepper(Flow& flow, const TimeSettings& time, const Progress& start, Timeline& timeline) {
    if (!time.is_implicit) return std::make_unique<ExplicitStepper>(flow, time, start);
    if (time.mode == TimeMode::steady) return std::make_unique<SteadyStepper>(flow, time, start, timeline);
    return std::make_unique<Bdf2Stepper>(flow, time, start, timeline);
}

class CompressibleSolver : public Solver {
public:
    explicit CompressibleSolver(const Placement& placement)
        : settings_(placement.settings),
          flow_(placement.domain, settings_, choose_gas_datum(placement.domain, settings_, placement.saved),
                placement.timeline) {
        flow_.set_overlap(placement.hides_exchange);
        Progress progress = placement.progress;
        if (const Checkpoint* saved = placement.saved) {
            std::ignore = saved->array("state", kernels::STATE_VALUES);  // throws unless it is a gas's
            if (!saved->arrays.contains("earlier_state")) progress.last_step = 0;
            restore_state(flow_, *saved);
        } else {
            set_initial_state(flow_, settings_);
        }
        auto eddies = make_inlet_eddies(placement.domain, settings_);
        for (std::size_t i = 0; i < eddies.size(); ++i)
            flow_.parts()[i].boundary_values().add_eddies(std::move(eddies[i]));
        if (settings_.flow_rate) {
            flow_rate_.emplace(CompressibleSolver::fields(), placement);
            apply_force();
        }
        stepper_ = make_stepper(flow_, settings_.time, progress, placement.timeline);
        if (flow_rate_ && stepper_->is_steady() && progress.step == 0) balance_force();
    }

    std::optional<std::string> step() override {
        if (!flow_rate_) return stepper_->step();
        const double start = stepper_->progress().time;
        if (!stepper_->is_steady()) {
            flow_rate_->aim(stepper_->planned_step());
            apply_force();
        }
        auto failure = stepper_->step();
        if (failure) return failure;
        if (stepper_->is_steady()) {
            balance_force();
        } else {
            flow_rate_->observe(stepper_->progress().time - start);
        }
        return {};
    }

    void save(Checkpoint& checkpoint) const override {
        save_state(flow_, checkpoint);
        if (flow_rate_) flow_rate_->save(checkpoint);
    }

    [[nodiscard]] Readings readings() const override { return flow_rate_ ? flow_rate_->readings() : Readings(); }
    void set_overlap(bool hides_exchange) override { flow_.set_overlap(hides_exchange); }
    void release_work_space() override { stepper_->release_work_space(); }
    [[nodiscard]] const Timekeeper& timekeeper() const override { return *stepper_; }
    [[nodiscard]] Vec3 place_of_largest_residual() const override { return flow_.place_of_largest_residual(); }

    [[nodiscard]] Fields fields() const override {
        Fields fields{.domain = flow_.domain(),
                      .medium = {settings_.fluid.gas_constant},
                      .datum = flow_.model().datum,
                      .has_eddies = settings_.turbulence.model != TurbulenceModel::none,
                      .eddy_viscosity_slot = settings_.turbulence.is_subgrid() ? kernels::EDDY_SLOT : 0};
        for (const FlowPart& part : flow_.parts())
            fields.parts.push_back({part.subdomain(), part.states(), part.gradients(), part.eddies(), part.loads()});
        const int variables = flow_.model().loose;
        if (variables == 1) fields.eddy_variables = {"nu_tilde"};
        if (variables == 2) fields.eddy_variables = {"k", "omega"};
        return fields;
    }

private:
    // The force's work ends as heat. With no wall to take that away, it is taken evenly from all the gas.
    void apply_force() {
        const bool is_cooled = std::ranges::any_of(settings_.boundaries, [](const Boundary& boundary) {
            return boundary.type == BoundaryType::wall && boundary.temperature;
        });
        for (FlowPart& part : flow_.parts())
            part.sources().set_uniform(flow_rate_->force(), is_cooled ? 0 : -flow_rate_->mean_power());
    }

    // A run has converged only under its newest force.
    void balance_force() {
        flow_rate_->balance();
        apply_force();
        stepper_->survey_again();
    }

    const Case& settings_;
    Flow flow_;
    std::optional<FlowRateControl> flow_rate_;
    std::unique_ptr<Stepper> stepper_;
};

std::unique_ptr<Solver> place_compressible(const Placement& placement) {
    return std::make_unique<CompressibleSolver>(placement);
}

std::function<void()> compressible_rehearsal(const Domain& domain, const Case& settings, Timeline& timeline) {
    const auto flow = std::make_shared<Flow>(domain, settings, choose_gas_datum(domain, settings, nullptr), timeline);
    set_initial_state(*flow, settings);
    return [flow] {
        for (int i = 0; i < rehearsed_evaluations; ++i) flow->evaluate(0);
        std::ignore = flow->survey();
    };
}

}  // namespace

Equations compressible_equations() {
    return {make_model, compressible_needs, place_compressible, compressible_rehearsal};
}

}  // namespace bora
