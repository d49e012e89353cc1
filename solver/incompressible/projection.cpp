#include "solver/incompressible/projection.hpp"

#include <limits>

namespace bora {
namespace {

constexpr double no_outlet = std::numeric_limits<double>::max();

double lowest_held_pressure(const LiquidFlow& flow) {
    double lowest = no_outlet;
    for (const LiquidFlow::Part& part : flow.parts) {
        const auto givens = part.givens.array().read();
        const auto openings = part.couplings.openings.read();
        for (Index face = 0; face < count_of(openings); ++face) {
            if (openings[face] > 0)
                lowest = std::min(lowest, givens[packed_position(face, kernels::GIVEN_COUNT, kernels::GIVEN_PRESSURE)]);
        }
    }
    return flow.crew.world.min(lowest);
}

double mean_initial_pressure(const LiquidFlow& flow) {
    const Formula& formula = flow.settings.initial.pressure;
    if (const auto constant = formula.constant()) return *constant;
    std::array<PreciseSum, 2> own;
    for (const Subdomain& subdomain : flow.domain.subdomains()) {
        const std::vector<double> values = formula.evaluate(subdomain.centers, 0);
        const auto volumes = subdomain.volumes.read();
        for (std::size_t slot = 0; slot < values.size(); ++slot) {
            own[0] += volumes[slot] * values[slot];
            own[1] += volumes[slot];
        }
    }
    const std::vector<double> all = flow.crew.world.sum(own);
    return all[0] / all[1];
}

}  // namespace

// The level is taken out of the pressure, or it would count towards the right-hand side and loosen the tolerance.
Projection::Projection(LiquidFlow& flow, PressureMatrix pressure)
    : flow_(flow),
      inlets_(flow, pressure),
      solver_(flow.crew, std::move(pressure.matrix), std::move(pressure.places)),
      inflows_(solver_.make_vector()) {
    flow.pressures = solver_.make_vector();
    const double held = lowest_held_pressure(flow);
    is_closed_ = held == no_outlet;
    flow.liquid.level = flow.liquid.shown_level = is_closed_ ? mean_initial_pressure(flow) - flow.datum.pressure : held;
}

void Projection::move_to(double time) {
    for (LiquidFlow::Part& part : flow_.parts) {
        part.givens.move_to(time);
        part.sources.move_to(time);
    }
    inlets_.update(time);
}

PoissonSolver::Outcome Projection::find_pressure(kernels::Projecting projecting, double noise) {
    flow_.crew.each([&](std::size_t i, Device&) { launch_on_rim(i, projecting, false); });
    flow_.overlap(LiquidFlow::Carried::motions, flow_.predicted, [&](std::size_t i, IndexRange cells) {
        const Couplings& own = flow_.parts[i].couplings;
        flow_.launch_on_cells(Kernel::gather_inflows, i, cells, own.shares, own.lifts, flow_.missed_flows[i],
                              projecting, flow_.predicted[i], inflows_[i]);
    });
    const auto timer = flow_.crew.timeline.time("steps: pressure");
    return solver_.solve(inflows_, flow_.pressures, flow_.settings.scheme.pressure_tolerance, noise / projecting.step);
}

void Projection::correct(kernels::Projecting projecting) {
    flow_.crew.each([&](std::size_t i, Device&) { launch_on_rim(i, projecting, true); });
    flow_.overlap(LiquidFlow::Carried::scalars, flow_.pressures, [&](std::size_t i, IndexRange cells) {
        const Couplings& own = flow_.parts[i].couplings;
        flow_.launch_on_cells(Kernel::correct_motions, i, cells, own.shares, own.lifts, flow_.missed_flows[i],
                              projecting, flow_.predicted[i], flow_.pressures[i], flow_.earlier_motions[i],
                              flow_.motions[i], flow_.flows[i]);
    });
}

void Projection::launch_on_rim(std::size_t part, kernels::Projecting projecting, bool has_pressure) const {
    flow_.launch_on_rim(Kernel::project_rim, part, flow_.parts[part].subdomain.faces.boundary, projecting,
                        flow_.predicted[part], inlets_.flows()[part], has_pressure ? 1 : 0, flow_.pressures[part],
                        flow_.rim_flows[part]);
}

}  // namespace bora
