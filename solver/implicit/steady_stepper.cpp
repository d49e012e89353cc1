#include "solver/implicit/steady_stepper.hpp"

namespace bora {
namespace {

constexpr double linear_tolerance = 0.15;
constexpr double least_cfl = 1e-3;
constexpr double most_cfl = 1e7;
constexpr double cut_after_rejection = 0.25;
constexpr double undragged_cfl = 1e4;
constexpr double most_rough_cfl = 300;
constexpr GlobalIndex rough_patience = 100;

// A moving shock raises the residual on its way, so a step may too. That could also be a cycle, so the allowance fades
// while the residual makes no progress.
double worst_gain(GlobalIndex steps_without_progress) {
    constexpr double allowance = 3;
    constexpr double fading_steps = 20;
    return 1 + allowance * std::max(0.0, 1 - static_cast<double>(steps_without_progress) / fading_steps);
}

// The better a step's linear model held, the longer the next may be.
double cfl_factor(const Newton::Outcome& outcome) {
    const double linear_rate = std::pow(outcome.linear.reduction, 1.0 / std::max(outcome.linear.iterations, 1));
    if (outcome.share < 0.5) return 0.5;
    if (outcome.share < 1 || linear_rate > 0.977) return 0.7;
    if (linear_rate > 0.96) return 1;
    if (outcome.gain < 0.25) return 3;
    if (outcome.gain < 0.7) return 1.7;
    return outcome.is_wild() ? 1.1 : 1.5;
}

// A shock cannot cross more than about a cell in a step.
double rough_cfl_factor(const Newton::Outcome& outcome) { return std::clamp(1 / outcome.flow_change, 0.7, 2.0); }

}  // namespace

SteadyStepper::SteadyStepper(Flow& flow, const TimeSettings& settings, Progress start, Timeline& timeline,
                             bool is_supersonic)
    : Stepper(flow, settings, start), newton_(flow, settings, timeline), is_supersonic_(is_supersonic) {
    if (progress_.cfl < least_cfl) progress_.cfl = settings.cfl;
}

// While strong shocks travel to their places, the true Jacobian only misleads.
bool SteadyStepper::is_rough() const {
    return is_supersonic_ && progress_.cfl < most_rough_cfl && progress_.step - progress_.record_step < rough_patience;
}

std::optional<std::string> SteadyStepper::step() {
    using enum Newton::Method;
    for (double& cfl = progress_.cfl; cfl >= least_cfl; cfl *= cut_after_rejection) {
        const Newton::Method method = is_rough() ? rough : newton;
        kernels::Stepping stepping{
            .inverse_cfl = 1 / cfl, .growth_drag = std::min(1.0, undragged_cfl / cfl), .violence_drag = 1};
        const Newton::Outcome outcome =
            newton_.step({.method = method,
                          .stepping = stepping,
                          .tolerance = linear_tolerance,
                          .worst_gain = worst_gain(progress_.step - progress_.record_step)});
        Survey survey = flow_.survey();
        if (!outcome.is_taken) continue;

        // Where the turbulence changes severalfold, Newton's linear model may drain single cells, step after step.
        if (method == newton && outcome.eddy_change > 1) {
            stepping.growth_drag = 1;
            newton_.step({.method = turbulence, .stepping = stepping});
            survey = flow_.survey();
        }
        cfl = std::min(most_cfl, cfl * (method == rough ? rough_cfl_factor(outcome) : cfl_factor(outcome)));
        complete_step(survey, time_after(0));
        return {};
    }
    return fmt::format("no step, however short, lowers the residual, which is largest at {}",
                       to_text(flow_.place_of_largest_residual()));
}

}  // namespace bora
