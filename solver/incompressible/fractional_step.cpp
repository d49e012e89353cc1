#include "solver/incompressible/fractional_step.hpp"

#include "solver/flow/datum.hpp"
#include "solver/incompressible/liquid_state.hpp"

namespace bora {
namespace {

using kernels::MOTION_RECORD;
using kernels::REMEMBERED;

constexpr double hopeless_cfl = 10;

// The flows are exactly free of divergence after one projection, but the cells' velocities only nearly.
constexpr int initial_projections = 3;

std::string rate_name(int age) { return fmt::format("rate_{}", age); }
std::string pressure_name(int age) { return fmt::format("pressure_{}", age); }

double flow_round_off(const Domain& domain) { return domain.is_single() ? 1e-8 : 2e-15; }

void restore_motions(const LiquidFlow& flow, const Checkpoint& saved, const char* name, Vector& motions) {
    distribute_records(flow.domain, saved.array(name, MOTION_RECORD), motions, MOTION_RECORD,
                       datum_in(saved).temperature - flow.datum.temperature);
}

double share_of(double part, double whole) { return part > 0 ? part / whole : 0; }

double real_or_zero(const Checkpoint* saved, const std::string& name) {
    return saved != nullptr && saved->reals.contains(name) ? saved->reals.at(name) : 0;
}

}  // namespace

FractionalStep::FractionalStep(const Placement& placement)
    : flow_(placement.domain, placement.settings, placement.timeline),
      projection_(flow_),
      transport_(flow_),
      tally_(flow_),
      view_(flow_, transport_.loads()),
      clock_(placement.settings.time, placement.progress, real_or_zero(placement.saved, "step_before_last")) {
    flow_.crew.hides_exchange = placement.hides_exchange;
    for (Vector& rates : rates_)
        rates = flow_.make_array([](const Subdomain& own) { return own.numbers.size() * MOTION_RECORD; });
    projection_.move_to(clock_.is_steady() ? 0 : placement.progress.time);
    if (placement.saved != nullptr && !placement.saved->arrays.contains("motion"))
        throw InputError("the checkpoint is a compressible flow's, and flow.equations is 'incompressible'");
    if (placement.progress.last_step > 0) {
        resume(*placement.saved);
    } else {
        start(placement.saved);
    }
    if (placement.settings.flow_rate) flow_rate_.emplace(fields(), placement, [this] { return mean_velocity_; });
}

void FractionalStep::start(const Checkpoint* field) {
    if (field != nullptr) {
        restore_motions(flow_, *field, "motion", flow_.motions);
    } else {
        set_initial_motions(flow_);
    }
    clock_.forget();
    for (int round = 0; round < initial_projections; ++round) {
        const double noise = flow_round_off(flow_.domain) * transport_.evaluate(rates_[0]).passage;
        predict({});
        std::ignore = projection_.find_pressure({.step = 1}, noise);
        std::swap(flow_.motions, flow_.earlier_motions);
        projection_.correct({.step = 1});
    }
    set_initial_pressures(flow_);
    flow_.overlap(LiquidFlow::Carried::scalars, flow_.pressures, [](std::size_t, IndexRange) {});
    evaluate(tally_.measure(), {});
}

// The flows are not saved: the last correction is done again, which gives them to the last bit.
void FractionalStep::resume(const Checkpoint& saved) {
    const Domain& domain = flow_.domain;
    for (int age = REMEMBERED - 1; age >= 0; --age) {
        distribute_records(domain, saved.array(pressure_name(age), 1), flow_.pressures, 1);
        projection_.solver().remember(flow_.pressures);
    }
    for (int age = 1; age < count_of(rates_); ++age)
        distribute_records(domain, saved.array(rate_name(age), MOTION_RECORD), rates_[age], MOTION_RECORD);
    restore_motions(flow_, saved, "earlier_motion", flow_.motions);
    std::ignore = transport_.evaluate(rates_[0]);
    std::swap(flow_.motions, flow_.earlier_motions);
    restore_motions(flow_, saved, "predicted", flow_.predicted);
    flow_.overlap(LiquidFlow::Carried::motions, flow_.predicted, [](std::size_t, IndexRange) {});
    projection_.correct({.step = clock_.progress().last_step, .is_forced = 1});
    peaks_ = {saved.reals.at("peak_acceleration"), saved.reals.at("peak_warming")};
    evaluate(tally_.measure(), {saved.reals.at("residual"), saved.reals.at("largest_change")});
}

void FractionalStep::save(Checkpoint& checkpoint) const {
    const Domain& domain = flow_.domain;
    save_datum(flow_.datum, checkpoint);
    checkpoint.arrays["motion"] = collect_records(domain, flow_.motions, MOTION_RECORD);
    if (clock_.progress().last_step == 0) return;
    if (flow_rate_) flow_rate_->save(checkpoint);
    checkpoint.arrays["earlier_motion"] = collect_records(domain, flow_.earlier_motions, MOTION_RECORD);
    checkpoint.arrays["predicted"] = collect_records(domain, flow_.predicted, MOTION_RECORD);
    for (int age = 1; age < count_of(rates_); ++age)
        checkpoint.arrays[rate_name(age)] = collect_records(domain, rates_[age], MOTION_RECORD);
    for (int age = 0; age < REMEMBERED; ++age)
        checkpoint.arrays[pressure_name(age)] = collect_records(domain, projection_.solver().remembered(age), 1);
    checkpoint.reals["step_before_last"] = clock_.step_before_last();
    checkpoint.reals["peak_acceleration"] = peaks_.acceleration;
    checkpoint.reals["peak_warming"] = peaks_.warming;
    checkpoint.reals["residual"] = clock_.survey().residual;
    checkpoint.reals["largest_change"] = clock_.survey().largest_change;
}

std::optional<std::string> FractionalStep::step() {
    AdamsBashforth::Step step = clock_.plan();
    if (const double stable = clock_.survey().unit_step; !(step.length < hopeless_cfl * stable)) {
        return fmt::format("the time step is {:.3g}, and only {:.3g} is stable; the flow changes most at {}",
                           step.length, stable, to_text(place_of_largest_residual()));
    }
    const kernels::Projecting projecting{.step = step.length, .is_forced = 1};
    if (flow_rate_) {
        flow_rate_->aim(step.length);
        const Vec3 kick = step.length / flow_.liquid.density * flow_rate_->force();
        for (int axis = 0; axis < 3; ++axis) step.weights.kick[axis] = kick[axis];
    }
    predict(step.weights);
    if (!clock_.is_steady()) projection_.move_to(step.end);
    const PoissonSolver::Outcome outcome =
        projection_.find_pressure(projecting, flow_round_off(flow_.domain) * clock_.limits().passage);
    if (!outcome.has_converged) {
        return give_up(std::isfinite(outcome.reduction)
                           ? fmt::format("the pressure's residual fell only to {:.1e}", outcome.reduction)
                           : "the velocity is not finite");
    }
    iterations_ = outcome.iterations;
    std::swap(flow_.motions, flow_.earlier_motions);
    projection_.solver().remember(flow_.pressures);
    projection_.correct(projecting);
    const Tally::Means means = tally_.measure();
    if (!std::isfinite(means.speed_squared + means.temperature_change)) {
        std::swap(flow_.motions, flow_.earlier_motions);
        return give_up("the flow is not finite");
    }
    clock_.complete(step);
    std::rotate(rates_.begin(), rates_.end() - 1, rates_.end());
    evaluate(means, change_over(step.length, means));
    if (flow_rate_) flow_rate_->observe(step.length);
    return {};
}

Readings FractionalStep::readings() const {
    Readings all = flow_rate_ ? flow_rate_->readings() : Readings{};
    all.emplace_back("pressure_iterations", iterations_);
    return all;
}

void FractionalStep::predict(const kernels::Extrapolation& weights) {
    flow_.crew.each([&](std::size_t i, Device& device) {
        device.launch(Kernel::predict_motions, flow_.parts[i].subdomain.cells.own(), weights, flow_.motions[i],
                      rates_[0][i], rates_[1][i], rates_[2][i], flow_.predicted[i]);
    });
}

// The rate of change of the velocity or the temperature, as a share of its peak. A layered fluid at rest has no
// acceleration but round-off, so a little of its buoyancy counts as one.
FractionalStep::Change FractionalStep::change_over(double length, const Tally::Means& means) {
    const double acceleration = std::sqrt(means.velocity_change) / length;
    const double warming = std::sqrt(means.temperature_change) / length;
    const double slight = 1e-3 * flow_.liquid.lift_size * means.temperature_range;
    peaks_ = {std::max({peaks_.acceleration, acceleration, slight}), std::max(peaks_.warming, warming)};
    const double residual = std::max(share_of(acceleration, peaks_.acceleration), share_of(warming, peaks_.warming));
    const double change = std::max(std::sqrt(share_of(means.velocity_change, means.speed_squared)),
                                   share_of(std::sqrt(means.temperature_change), means.temperature_range));
    return {residual, std::min(change, residual)};
}

void FractionalStep::evaluate(const Tally::Means& means, Change change) {
    kernels::Liquid& liquid = flow_.liquid;
    if (projection_.is_closed()) liquid.shown_level = liquid.level - liquid.density * means.pressure;
    mean_velocity_ = means.velocity;
    view_.expire();
    clock_.observe({.mass = liquid.density * means.volume,
                    .kinetic_energy = liquid.density * means.volume * means.speed_squared / 2,
                    .residual = change.residual,
                    .largest_change = change.relative},
                   transport_.evaluate(rates_[0]));
}

// The motions and loads are the last good ones. The prediction is lost, so a restart begins anew from them.
std::string FractionalStep::give_up(const std::string& why) {
    for (std::size_t i = 0; i < flow_.pressures.size(); ++i)
        std::ranges::copy(projection_.solver().remembered(0)[i].read(), flow_.pressures[i].overwrite().begin());
    flow_.overlap(LiquidFlow::Carried::scalars, flow_.pressures, [](std::size_t, IndexRange) {});
    clock_.forget();
    view_.expire();
    return fmt::format("{}; the flow changes most at {}", why, to_text(place_of_largest_residual()));
}

}  // namespace bora
