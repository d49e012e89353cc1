#include <numbers>

#include "solver/bench/energy.hpp"
#include "solver/bench/measures.hpp"
#include "solver/run/simulation.hpp"

namespace bora {
namespace {

constexpr double seconds_a_size = 0.25;
constexpr int tuning_steps = 14;  // a device tries its work-group sizes in these
constexpr int stages = 4;

// The Taylor-Green vortex with the default scheme.
Problem vortex(const Communicator& self, GlobalIndex side, bool is_single) {
    using std::numbers::pi;
    Problem problem{load_mesh(self, {.source = Box{3, {side, side, side}, {}, {pi, pi, pi}}})};
    problem.settings = {
        .fluid = {.gas_constant = 1, .viscosity = Viscosity{6.25e-4}},
        .initial = {.pressure = {"100 + (cos(2*x) + cos(2*y))*(2 + cos(2*z))/16", {}},
                    .velocity = {Formula("sin(x)*cos(y)*cos(z)", {}), Formula("-cos(x)*sin(y)*cos(z)", {}), 0},
                    .temperature = Formula(100)},
        .boundaries = std::vector(problem.mesh.boundaries.size(), Boundary{BoundaryType::symmetry}),
        .time = {.mode = TimeMode::explicit_steps},
        .execution = {.is_single = is_single}};
    return problem;
}

// For a hexahedron. A test holds the operations to Oclgrind's count, in which a multiply-add is two.
std::vector<KernelSpeed> flow_costs(const DeviceInfo& info) {
    using namespace kernels;
    const auto scalar = static_cast<double>(info.scalar_bytes());
    const double state = int{STATE_RECORD} * scalar, gradient = int{GRADIENT_RECORD} * scalar;
    const double fluxes = 3 * FLUX_RECORD * scalar, index = sizeof(int), vector = 3 * sizeof(float);
    const double balance = 6 * index + fluxes + scalar + state, beginning = 5 * scalar / stages;
    return {{"gradients", 0, state + 6 * (index + vector), gradient, 256},
            {"face_fluxes", 0, state + gradient + 3 * (2 * (index + vector) + 3 * scalar), fluxes, 1170},
            {"advance", 0, balance + beginning, state + beginning, 119},
            {"survey", 0, balance, 0, 152}};
}

}  // namespace

void time_flow(const DeviceChoice& choice, bool is_single, double most_cells, DeviceMeasures& measures) {
    const Communicator self(MPI_COMM_SELF);
    std::vector<GlobalIndex> sides;
    for (double side = std::cbrt(most_cells); side > 3; side /= std::cbrt(4)) sides.push_back(std::llround(side));
    for (const GlobalIndex side : sides) {
        const Problem problem = vortex(self, side, is_single);
        Timeline timeline;
        Simulation simulation(self, problem, {choice}, timeline);
        simulation.start_afresh();
        for (int step = 0; step < (choice.is_host ? 1 : tuning_steps); ++step) simulation.step();
        const int track = simulation.domain().devices().front()->track();
        timeline.clear_totals(track);

        const EnergyMeter energy;
        std::vector<double> seconds;
        for (const double start = clock_seconds(); seconds.size() < 5 || clock_seconds() < start + seconds_a_size;) {
            const double before = clock_seconds();
            simulation.step();
            seconds.push_back(clock_seconds() - before);
        }
        std::ranges::sort(seconds);
        const auto cells = static_cast<double>(side * side * side), steps = static_cast<double>(seconds.size());
        measures.by_size.insert(measures.by_size.begin(), {cells, stages * cells / seconds[seconds.size() / 2]});
        if (side != sides.front()) continue;
        if (const auto joules = energy.joules()) measures.joules = *joules / (stages * steps * cells);
        for (KernelSpeed kernel : flow_costs(measures.device)) {
            const double calls = kernel.name == "survey" ? steps : stages * steps;
            kernel.seconds = timeline.tracks()[track].totals.at(kernel.name).seconds / (calls * cells);
            measures.kernels.push_back(kernel);
        }
    }
}

double DeviceMeasures::peak() const { return std::ranges::max(by_size, {}, &Throughput::residuals).residuals; }

// Hockney's n_1/2, between the two sizes around it.
double DeviceMeasures::half_peak_cells() const {
    const auto above = std::ranges::find_if(by_size, [&](Throughput at) { return at.residuals >= peak() / 2; });
    if (above == by_size.begin()) return above->cells;
    const Throughput below = above[-1];
    const double share = (peak() / 2 - below.residuals) / (above->residuals - below.residuals);
    return below.cells * std::pow(above->cells / below.cells, share);
}

}  // namespace bora
