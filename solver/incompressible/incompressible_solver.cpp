#include "solver/incompressible/incompressible_solver.hpp"

#include "solver/compressible/model.hpp"
#include "solver/incompressible/fractional_step.hpp"

namespace bora {
namespace {

// Of the other options, these kernels read none.
kernels::Model model(const Case& settings, int /*dimension*/) {
    return {.incompressible = 1, .order = 1, .turbulence = static_cast<int>(settings.turbulence.model)};
}

// The boundaries are grouped as a gas's are, which is how output finds their loads.
DomainNeeds needs(const Communicator& world, const Mesh& mesh, const Case& settings) {
    using namespace kernels;
    constexpr double records = 6 * MOTION_RECORD + SLOPE_RECORD + STATE_RECORD + GRADIENT_RECORD + EDDY_RECORD;
    constexpr double pressure_vectors = 2 * REMEMBERED + 10, transfer_bytes = 120;
    const double sources = settings.sources.empty() ? 0 : 5 * static_cast<double>(settings.sources.size() + 1);
    DomainNeeds all = compressible_needs(world, mesh, settings);
    all.bytes_a_cell = all.scalar_bytes * (records + pressure_vectors + sources) + transfer_bytes;
    all.bytes_a_face = 2 * (2 * sizeof(int) + 4 * all.scalar_bytes + 7 * sizeof(float));
    return all;
}

std::unique_ptr<Solver> place_incompressible(const Placement& placement) {
    return std::make_unique<FractionalStep>(placement);
}

// A fluid at rest would give the pressure solver nothing to do.
std::function<void()> incompressible_rehearsal(const Domain& domain, const Case& settings, Timeline& timeline) {
    const auto stirred = std::make_shared<Case>(settings);
    stirred->initial.velocity = {Formula("sin(7*y)", {}), Formula("sin(9*z)", {}), Formula("sin(8*x)", {})};
    stirred->time = {.mode = TimeMode::explicit_steps, .cfl = 1};
    const auto solver = std::make_shared<FractionalStep>(Placement{domain, *stirred, timeline, {}});
    return [stirred, solver] { std::ignore = solver->step(); };
}

}  // namespace

Equations incompressible_equations() { return {model, needs, place_incompressible, incompressible_rehearsal}; }

}  // namespace bora
