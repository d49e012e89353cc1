#include "solver/compressible/flow.hpp"

#include <limits>

#include "solver/compressible/model.hpp"
#include "solver/exchange/reduce.hpp"

namespace bora {

Flow::Flow(const Domain& domain, const Case& settings, const kernels::Datum& datum, Timeline& timeline)
    : domain_(domain), mode_(settings.time.mode), timeline_(timeline) {
    kernels::Model model = make_model(settings, domain.mesh().dimension);
    model.datum = datum;
    std::vector<HaloPlan> plans;
    parts_.reserve(domain.subdomains().size());
    for (const Subdomain& subdomain : domain.subdomains()) {
        plans.push_back(subdomain.halo);
        state_buffers_.push_back(&static_cast<const Buffer&>(parts_.emplace_back(subdomain, settings, model).states()));
    }
    exchange_.emplace(domain.world(), timeline, domain.devices(), plans, kernels::STATE_RECORD,
                      model.loose > 0 ? int{kernels::STATE_RECORD} : int{kernels::STATE_VALUES});
}

template <class Work>
void Flow::on_all_parts(Work work) {
    on_each_device(domain_.devices(), [&](std::size_t i) { work(parts_[i]); });
}

void Flow::evaluate(double time) {
    on_all_parts([&](FlowPart& part) { part.move_to(mode_ == TimeMode::steady ? 0 : time); });
    ++evaluations_;
    exchange_->start(state_buffers_);
    if (!hides_exchange_) {
        exchange_->finish();
        exchange_->drain();
    }
    on_all_parts(
        [&](FlowPart& part) { exchange_->keep_moving(part.subdomain().device, [&] { part.compute_inner(); }); });
    exchange_->finish();
    on_all_parts([](FlowPart& part) { part.compute_interface(); });
}

void Flow::seed_eddies() {
    evaluate(0);
    on_all_parts([](FlowPart& part) { part.compute_hybrid_sources(kernels::WANT_SEED); });
}

void Flow::advance(const kernels::Stage& stage) {
    on_all_parts([&](FlowPart& part) { part.advance(stage); });
}

void Flow::roll_back() {
    on_all_parts([](FlowPart& part) { part.roll_back(); });
}

Survey Flow::survey() {
    on_all_parts([](FlowPart& part) { part.start_survey(); });
    const auto timer = timeline_.time("steps: waiting for totals");
    using namespace kernels;
    const std::vector<double> at =
        reduce(domain_.world(), {SURVEY_FAILED_CELLS, SURVEY_FASTEST_RATE, SURVEY_WORST_RESIDUAL}, parts_,
               &FlowPart::survey_sums);
    for (Device* device : domain_.devices()) device->finish();
    return {.mass = at[SURVEY_MASS],
            .kinetic_energy = at[SURVEY_KINETIC_ENERGY],
            .residual = std::sqrt(at[SURVEY_RESIDUAL] / static_cast<double>(domain_.mesh().cells.total())),
            .unit_step = 1 / at[SURVEY_FASTEST_RATE],
            .largest_change = std::sqrt(at[SURVEY_LARGEST_CHANGE]),
            .failed_cells = std::llround(at[SURVEY_FAILED_CELLS])};
}

void Flow::return_to_earlier_state() {
    on_all_parts([](FlowPart& part) { part.copy_states(part.earlier_states(), part.states()); });
}

Vec3 Flow::place_of_largest_residual() const {
    struct Peak {
        double residual = -1;
        Vec3 place;
    } worst;
    for (const FlowPart& part : parts_) {
        const auto [residual, slot] = part.survey_sums().peak_of(kernels::SURVEY_WORST_RESIDUAL);
        if (residual > worst.residual) worst = {residual, part.subdomain().centers[slot]};
    }
    return std::ranges::max(domain_.world().gather(worst), {}, &Peak::residual).place;
}

Vec3 Flow::place_of_failure() const {
    struct Failure {
        GlobalIndex cell = std::numeric_limits<GlobalIndex>::max();
        Vec3 place;
    } first;
    for (const FlowPart& part : parts_) {
        const auto states = part.states().read();
        const Subdomain& subdomain = part.subdomain();
        for (std::size_t slot = 0; slot < subdomain.numbers.size(); ++slot) {
            const GlobalIndex cell = subdomain.numbers[slot];
            if (states[slot * kernels::STATE_RECORD + kernels::CAUTION_SLOT] < 0 && cell < first.cell) {
                first = {cell, subdomain.centers[slot]};
            }
        }
    }
    return std::ranges::min(domain_.world().gather(first), {}, &Failure::cell).place;
}

}  // namespace bora
