#include "solver/implicit/bdf2_stepper.hpp"

namespace bora {
namespace {

constexpr double wanted_drop = 1e-3;  // of a step's imbalance, from that of the extrapolated guess
constexpr double light_cfl = 8;
constexpr int most_newton_steps = 100;
constexpr double longest_growth = 2;  // BDF2 is stable up to a ratio of 2.4 between steps

}  // namespace

std::optional<std::string> Bdf2Stepper::step() {
    const double length = planned_step();
    const bool has_history = progress_.last_step > 0 && length <= longest_growth * progress_.last_step;
    const double ratio = has_history ? length / progress_.last_step : 0;
    newton_.begin_time_step(-(1 + ratio) / length, ratio * ratio / ((1 + ratio) * length), ratio);
    if (const auto survey = solve((1 + 2 * ratio) / ((1 + ratio) * length), progress_.time + length)) {
        progress_.last_step = length;
        complete_step(*survey, time_after(length));
        return {};
    }
    const Vec3 place = flow_.place_of_largest_residual();
    flow_.return_to_earlier_state();
    progress_.last_step = 0;
    prime();
    return fmt::format(
        "the equations of a time step could not be solved near {}; shorten time.step, which is a CFL number of {:.3g}",
        to_text(place), length / survey_.unit_step);
}

// Pseudo time comes in only where plain Newton steps fail.
std::optional<Survey> Bdf2Stepper::solve(double new_weight, double time) {
    flow_.evaluate(time);
    Survey survey = flow_.survey();
    const double least_change = flow_.domain().is_single() ? 1e-7 : 1e-13;
    double inverse_cfl = 0;
    double first_norm = 0;
    double drop = 1;
    for (int attempt = 0; attempt < most_newton_steps; ++attempt) {
        const Newton::Outcome outcome =
            newton_.step({.stepping = {.inverse_cfl = inverse_cfl, .new_weight = new_weight, .growth_drag = 1},
                          .time = time,
                          .tolerance = std::clamp(0.5 * wanted_drop / drop, 0.03, 0.5),
                          .is_light = new_weight * survey.unit_step * light_cfl > 1});
        survey = flow_.survey();
        if (attempt == 0) first_norm = outcome.norm;
        if (outcome.norm < least_change * std::sqrt(static_cast<double>(flow_.domain().mesh().cells.total())))
            return survey;
        drop = outcome.norm / first_norm * (outcome.is_taken && inverse_cfl == 0 ? outcome.gain : 1);
        if (drop <= wanted_drop) return survey;
        if (!outcome.is_taken) {
            inverse_cfl = std::max(4 * inverse_cfl, 0.01);
        } else if (outcome.share == 1) {
            inverse_cfl = inverse_cfl > 1e-4 ? inverse_cfl / 3 : 0;
        }
    }
    return {};
}

}  // namespace bora
