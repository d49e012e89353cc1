#include "solver/incompressible/adams_bashforth.hpp"

namespace bora {
namespace {

// Second-order steps may add any multiple of the rates' second difference; 5/12 would be of third order. With none,
// they are stable as far as 1 on the real axis and nowhere on the imaginary one; with this, as far as 0.70 and 0.68.
constexpr double third_weight = 0.21;

constexpr double margin = 0.95, widest_margin = 0.88;
constexpr double fastest_growth = 1.2;
constexpr double first_share = 0.1;
constexpr double least_steps = 100;  // up to time.end

}  // namespace

// The length stays as it is while it can, since the pressure is then easier to guess. A flow that starts from rest has
// spectra that say nothing yet, so steps start short and grow gradually.
double AdamsBashforth::wanted_length() const {
    if (settings_.step) return *settings_.step;
    double longest = settings_.cfl * survey_.unit_step;
    if (settings_.end) longest = std::min(longest, *settings_.end / least_steps);
    if (!std::isfinite(longest)) longest = 1;
    const double last = progress_.last_step;
    if (last == 0) return first_share * longest;
    return last <= longest && last >= widest_margin * longest ? last
                                                              : std::min(margin * longest, fastest_growth * last);
}

AdamsBashforth::Step AdamsBashforth::plan() const {
    constexpr double closing_steps = 20, tolerance = 1e-6;
    double length = wanted_length();
    if (settings_.end) {  // a sudden short step would show in the pressure, so the last ones share what is left
        const double left = *settings_.end - progress_.time;
        const double steps = std::max(std::ceil(left / length - (settings_.step ? tolerance : 0.1)), 1.0);
        if (steps == 1 || (steps <= closing_steps && std::abs(left / length - steps) > tolerance))
            length = left / steps;
    }
    Step step{length, time_after(length), {.of_age = {length}}};
    const double last = progress_.last_step, before = step_before_last_;
    if (last == 0) return step;

    // Newton's form of the polynomial through the past rates, integrated over the step.
    const bool takes_three = before > 0 && limits_.pace_of_three < limits_.pace_of_two;
    const double bend =
        takes_three ? third_weight * 12 / 5 * length * length * (length / 3 + last / 2) / (last + before) : 0;
    const double newer = (length * length / 2 + bend) / last, older = takes_three ? bend / before : 0;
    step.weights = {.of_age = {length + newer, -newer - older, older}};
    return step;
}

void AdamsBashforth::complete(const Step& step) {
    ++progress_.step;
    ++progress_.residual_evaluations;
    progress_.time = step.end;
    step_before_last_ = std::exchange(progress_.last_step, step.length);
}

void AdamsBashforth::observe(Survey survey, Transport::Limits limits) {
    limits_ = limits;
    survey.unit_step = 1 / std::min(limits.pace_of_two, limits.pace_of_three);
    accept(survey, 0);
}

}  // namespace bora
