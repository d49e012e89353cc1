#include "solver/incompressible/liquid_state.hpp"

#include "solver/eddies/initial_turbulence.hpp"

namespace bora {
namespace {

using kernels::MOTION_RECORD;

std::vector<Mapped<kernels::scalar>> cleared(Vector& array) {
    std::vector<Mapped<kernels::scalar>> parts;
    for (auto& part : array) std::ranges::fill(parts.emplace_back(part.overwrite()), 0);
    return parts;
}

// Calls put(part, slot, value) for each own cell.
template <class Put>
void evaluate_in_cells(const Domain& domain, const Formula& formula, Put put) {
    for (std::size_t i = 0; i < domain.subdomains().size(); ++i) {
        const Subdomain& subdomain = domain.subdomains()[i];
        const std::vector<double> values = formula.evaluate(subdomain.centers, 0);
        for (std::size_t slot = 0; slot < values.size(); ++slot) {
            if (subdomain.numbers[slot] >= 0) put(i, slot, values[slot]);
        }
    }
    domain.world().agree();
}

}  // namespace

void set_initial_motions(LiquidFlow& flow) {
    const InitialState& initial = flow.settings.initial;
    const auto gusts =
        initial.turbulence ? initial_turbulence(flow.domain, *initial.turbulence) : std::vector<std::vector<Vec3>>();
    const auto motions = cleared(flow.motions);
    for (int variable = 0; variable < MOTION_RECORD; ++variable) {
        evaluate_in_cells(flow.domain, variable < 3 ? initial.velocity[variable] : *initial.temperature,
                          [&](std::size_t i, std::size_t slot, double value) {
                              motions[i][slot * MOTION_RECORD + variable] =
                                  variable == 3   ? value - flow.datum.temperature
                                  : gusts.empty() ? value
                                                  : value + gusts[i][slot][variable];
                          });
    }
}

void set_initial_pressures(LiquidFlow& flow) {
    const auto pressures = cleared(flow.pressures);
    evaluate_in_cells(flow.domain, flow.settings.initial.pressure, [&](std::size_t i, std::size_t slot, double value) {
        pressures[i][slot] = (value - flow.datum.pressure - flow.liquid.level) / flow.liquid.density;
    });
}

CellArray collect_records(const Domain& domain, const Vector& array, int length) {
    std::vector<Mapped<const kernels::scalar>> parts;
    for (const auto& part : array) parts.push_back(part.read());
    return {length, domain.collect(length, [&](std::size_t part, std::size_t slot, int column) {
                return parts[part][slot * length + column];
            })};
}

void distribute_records(const Domain& domain, const std::vector<double>& rows, Vector& array, int length,
                        double last_shift) {
    const auto parts = cleared(array);
    domain.distribute(rows, length, [&](std::size_t part, std::size_t slot, int column, double value) {
        parts[part][slot * length + column] = column == length - 1 ? value + last_shift : value;
    });
}

}  // namespace bora
