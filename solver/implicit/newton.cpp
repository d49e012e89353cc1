#include "solver/implicit/newton.hpp"

#include <limits>

#include "solver/exchange/reduce.hpp"

namespace bora {
namespace {

constexpr int most_gmres_iterations = 30;
static_assert(most_gmres_iterations <= kernels::MOST_FACTORS);
constexpr int most_lean_iterations = 9;  // in 3D with a turbulence model, where meshes are large and memory counts
constexpr int most_bicgstab_iterations = 10;
constexpr int line_search_tries = 3;
constexpr int turbulence_sweeps = 5;
constexpr double eddy_weight = 0.03;  // a front of turbulence is steep, and must not hold up the flow's steps

}  // namespace

Newton::Newton(Flow& flow, const TimeSettings& settings, Timeline& timeline)
    : flow_(flow), is_matrix_free_(settings.linear_solver == LinearSolver::gmres) {
    const Domain& domain = flow.domain();
    std::vector<CouplingGraph> graphs;
    std::vector<RowLayout> layouts;
    parts_.reserve(flow.parts().size());
    for (FlowPart& part : flow.parts()) {
        CellCouplings couplings(part.subdomain());
        parts_.emplace_back(part, couplings, layouts.emplace_back(couplings.graph),
                            settings.mode == TimeMode::implicit_steps);
        graphs.push_back(std::move(couplings.graph));
    }
    const kernels::Model& model = flow.model();
    const kernels::BlockShape shape{model.dense, model.loose};
    matrix_.emplace(domain.world(), timeline, domain.devices(), graphs, layouts, shape,
                    is_matrix_free_ ? BlockMatrix::Use::relaxation : BlockMatrix::Use::any);
    multigrid_.emplace(domain.world(), timeline, *matrix_, std::move(graphs), std::move(layouts),
                       domain.mesh().dimension);
    space_.emplace(domain.world(), domain.devices(), matrix_->sizes(), record_length(shape));
    for (Vector* vector : {&residual_, &change_}) *vector = space_->make_vector();
}

template <class Work>
void Newton::on_all_parts(Work work) {
    on_each_device(flow_.domain().devices(), [&](std::size_t i) { work(parts_[i], i); });
}

void Newton::begin_time_step(double present_weight, double earlier_weight, double lead) {
    on_all_parts([&](NewtonPart& part, std::size_t) { part.begin_time_step(present_weight, earlier_weight, lead); });
}

Newton::Outcome Newton::step(const Request& request) {
    stepping_ = request.stepping;
    stepping_.eddy_weight = eddy_weight;
    time_ = request.time;
    on_all_parts([](NewtonPart& part, std::size_t) { part.keep_base(); });
    imbalances(1, 0, residual_);
    space_->clear(change_);
    on_all_parts([&](NewtonPart& part, std::size_t i) {
        part.assemble(stepping_, residual_[i], change_[i], matrix_->part(i), space_->weights(i));
    });

    Outcome outcome{.norm = space_->norm(residual_), .linear = solve(request)};
    if (outcome.linear.reduction < 1) search_line(request, outcome);
    if (outcome.is_taken) return outcome;
    on_all_parts([](NewtonPart& part, std::size_t) { part.return_to_base(); });
    flow_.evaluate(time_);
    return outcome;
}

KrylovSolver::Outcome Newton::solve(const Request& request) {
    if (request.is_turbulence_alone) {
        matrix_->factor();
        space_->clear(change_);
        for (int sweep = 0; sweep < turbulence_sweeps; ++sweep) matrix_->relax(residual_, change_);
        return {1, 0};
    }
    multigrid_->update(request.is_light);
    const kernels::BlockShape shape = matrix_->shape();
    const int basis_size = shape.dense == 5 && shape.loose > 0 ? most_lean_iterations : most_gmres_iterations;
    if (!solver_)
        solver_ = is_matrix_free_ ? make_gmres(*space_, basis_size) : make_bicgstab(*space_, most_bicgstab_iterations);
    Operator& jacobian = is_matrix_free_ ? static_cast<Operator&>(*this) : *matrix_;
    return solver_->solve(jacobian, *multigrid_, residual_, change_, request.tolerance);
}

void Newton::search_line(const Request& request, Outcome& outcome) {
    const std::vector<double> largest = largest_changes(change_);
    outcome.flow_change = largest[0];
    outcome.eddy_change = largest[1];
    const double worst = request.is_turbulence_alone ? std::numeric_limits<double>::max()
                         : outcome.is_wild()         ? 1
                                                     : request.worst_gain;
    for (int attempt = 0; attempt < line_search_tries; ++attempt, outcome.share /= 2) {
        const double flow_share = request.is_turbulence_alone ? 0 : outcome.share;
        on_all_parts(
            [&](NewtonPart& part, std::size_t i) { part.displace(change_[i], -flow_share, -outcome.share, true); });
        flow_.evaluate(time_);
        imbalances(1, 0, residual_);
        outcome.gain = outcome.norm == 0 ? 0 : space_->norm(residual_) / outcome.norm;
        outcome.is_taken = outcome.gain < 1 + (worst - 1) * outcome.share;
        if (outcome.is_taken) return;
    }
}

void Newton::apply(Vector& in, Vector& out) {
    const double largest = std::ranges::max(largest_changes(in));
    const double nudge = flow_.domain().is_single() ? 1e-3 : 1e-6;  // the largest relative change
    const double share = largest > 0 ? nudge / largest : 1;
    on_all_parts([&](NewtonPart& part, std::size_t i) { part.displace(in[i], share, share, false); });
    flow_.evaluate(time_);
    imbalances(1 / share, -1 / share, out);
}

void Newton::imbalances(double scale, double offset_factor, Vector& out) {
    on_all_parts([&](NewtonPart& part, std::size_t i) {
        part.imbalances(stepping_, scale, offset_factor, residual_[i], out[i]);
    });
}

std::vector<double> Newton::largest_changes(const Vector& change) {
    on_all_parts([&](NewtonPart& part, std::size_t i) { part.measure(change[i]); });
    return reduce(flow_.domain().world(), maxima(2), parts_, &NewtonPart::measures);
}

}  // namespace bora
