#include "solver/implicit/steady_stepper.hpp"

namespace bora {
namespace {

constexpr double tight_tolerance = 0.15, loose_tolerance = 0.45;
constexpr double least_cfl = 1e-3;
constexpr double most_cfl = 1e7;
constexpr double cut_after_rejection = 0.25;
constexpr double undragged_cfl = 1e4;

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

// While the flow changes too much for a linear model to hold, solving that model well is wasted (Eisenstat and Walker,
// SIAM J. Sci. Comput. 17, 1996).
double linear_tolerance_after(const Newton::Outcome& outcome) {
    return outcome.gain > 0.5 && outcome.flow_change > 0.01 ? loose_tolerance : tight_tolerance;
}

// The residual stands still, though a full Newton step hardly changes any cell.
bool is_at_round_off(const Newton::Outcome& outcome, const Progress& progress, bool is_single) {
    const double change = std::max(outcome.flow_change, outcome.eddy_change);
    return progress.cfl >= undragged_cfl && progress.step - progress.record_step >= 4 &&
           outcome.linear.reduction < 0.5 && change < (is_single ? 1e-3 : 1e-7);
}

}  // namespace

SteadyStepper::SteadyStepper(Flow& flow, const TimeSettings& settings, Progress start, Timeline& timeline)
    : Stepper(flow, settings, start), newton_(flow, settings, timeline) {
    if (progress_.cfl < least_cfl) progress_.cfl = settings.cfl;
    if (progress_.linear_tolerance == 0) progress_.linear_tolerance = tight_tolerance;
}

std::optional<std::string> SteadyStepper::step() {
    for (double& cfl = progress_.cfl; cfl >= least_cfl; cfl *= cut_after_rejection) {
        kernels::Stepping stepping{
            .inverse_cfl = 1 / cfl, .growth_drag = std::min(1.0, undragged_cfl / cfl), .violence_drag = 1};
        const Newton::Outcome outcome =
            newton_.step({.stepping = stepping,
                          .tolerance = progress_.linear_tolerance,
                          .worst_gain = worst_gain(progress_.step - progress_.record_step)});
        Survey survey = flow_.survey();
        if (is_at_round_off(outcome, progress_, flow_.domain().is_single())) {
            survey.largest_change = 0;
        } else if (!outcome.is_taken) {
            continue;
        }

        // Where the turbulence changes severalfold, Newton's linear model may drain single cells, step after step.
        if (outcome.eddy_change > 1) {
            stepping.growth_drag = 1;
            newton_.step({.is_turbulence_alone = true, .stepping = stepping});
            survey = flow_.survey();
        }
        cfl = std::min(most_cfl, cfl * cfl_factor(outcome));
        progress_.linear_tolerance = linear_tolerance_after(outcome);
        complete_step(survey, time_after(0));
        return {};
    }
    return fmt::format("no step, however short, lowers the residual, which is largest at {}",
                       to_text(flow_.place_of_largest_residual()));
}

}  // namespace bora
