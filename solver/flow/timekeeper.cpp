#include "solver/flow/timekeeper.hpp"

#include <limits>

namespace bora {
namespace {

constexpr double end_tolerance = 1e-6;  // of a step
constexpr double round_off_change = 1e-14;
constexpr double clear_progress = 0.7;
constexpr GlobalIndex implicit_patience = 300;
constexpr GlobalIndex explicit_patience = 20000;

double orders_between(double peak, double now) { return peak > 0 ? std::log10(peak / std::max(now, peak * 1e-30)) : 0; }

}  // namespace

Timekeeper::Timekeeper(const TimeSettings& settings, Progress start) : settings_(settings), progress_(start) {
    if (has_stalled()) progress_.record_step = progress_.step;  // whoever restarts a stalled run wants it to try again
}

double Timekeeper::residual_drop() const { return orders_between(progress_.peak_residual, survey_.residual); }

// The density can stand still while the velocity or the temperature does not, as in a shear flow that is starting.
bool Timekeeper::has_converged() const {
    if (!is_steady() || !std::isfinite(survey_.residual)) return false;
    const bool has_settled =
        orders_between(progress_.peak_change, survey_.largest_change) >= settings_.residual_drop / 2;
    return (residual_drop() >= settings_.residual_drop && has_settled) || survey_.largest_change < round_off_change;
}

bool Timekeeper::has_stalled() const {
    const GlobalIndex patience =
        std::max(settings_.is_implicit ? implicit_patience : explicit_patience, progress_.record_step / 2);
    return is_steady() && progress_.step - progress_.record_step >= patience;
}

bool Timekeeper::is_at_end() const {
    return (settings_.steps && progress_.step >= *settings_.steps) ||
           (settings_.end && progress_.time >= *settings_.end);
}

double Timekeeper::steps_left() const {
    double left =
        settings_.steps ? static_cast<double>(*settings_.steps - progress_.step) : std::numeric_limits<double>::max();
    if (settings_.end && progress_.time < *settings_.end)
        left = std::min(left, (*settings_.end - progress_.time) / planned_step());
    if (is_steady() && residual_drop() > 0) {
        left = std::min(left, static_cast<double>(progress_.step) * (settings_.residual_drop / residual_drop() - 1));
    }
    return std::max(left, 0.0);
}

double Timekeeper::planned_step() const {
    if (is_steady()) return settings_.cfl;
    const double usual = settings_.step.value_or(settings_.cfl * survey_.unit_step);
    const bool is_last = settings_.end && *settings_.end - progress_.time < usual * (1 + end_tolerance);
    return is_last ? *settings_.end - progress_.time : usual;
}

double Timekeeper::time_after(double length) const {
    if (is_steady()) return progress_.time + 1;
    return settings_.end && length == *settings_.end - progress_.time ? *settings_.end : progress_.time + length;
}

void Timekeeper::accept(const Survey& survey, GlobalIndex evaluations) {
    survey_ = survey;
    progress_.residual_evaluations += evaluations;
    if (survey.residual > progress_.peak_residual / clear_progress ||
        survey.residual < clear_progress * progress_.record_residual) {
        progress_.record_residual = survey.residual;
        progress_.record_step = progress_.step;
    }
    progress_.peak_residual = std::max(progress_.peak_residual, survey.residual);
    progress_.peak_change = std::max(progress_.peak_change, survey.largest_change);
    progress_.longest_unit_step = std::max(progress_.longest_unit_step, survey.unit_step);
}

}  // namespace bora
