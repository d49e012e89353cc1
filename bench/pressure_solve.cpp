// pressure_solve DEVICES CASE [KEY=VALUE]...
// Solves a case's pressure equation with hypre and with Bora, and prints a line of JSON for each.
#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>

#include <limits>
#include <numeric>
#include <random>

#include "solver/domain/device_choice.hpp"
#include "solver/incompressible/incompressible_solver.hpp"
#include "solver/incompressible/pressure_matrix.hpp"
#include "solver/poisson/poisson_solver.hpp"
#include "solver/run/parts.hpp"
#include "solver/run/problem.hpp"
#include "support/mpi_session.hpp"

namespace bora {
namespace {

constexpr double tolerance = 1e-6;
constexpr int solves = 4;

template <class Work>
double best_seconds(const Crew& crew, int rounds, Work work) {
    double best = std::numeric_limits<double>::max();
    for (int round = 0; round < rounds; ++round) {
        crew.world.agree();
        const double start = clock_seconds();
        work();
        for (Device* device : crew.devices) device->finish();
        best = std::min(best, crew.world.max(clock_seconds() - start));
    }
    return best;
}

void report(const Crew& crew, const std::string& name, double set_up, double solve, int iterations) {
    if (!crew.world.is_root()) return;
    fmt::print(R"({{"name": "{}", "set_up": {}, "solve": {}, "iterations": {}}})"
               "\n",
               name, set_up, solve, iterations);
}

// Random, so that it has every wavelength, and with a sum of zero.
std::vector<double> right_hand_side(const Communicator& world, Index rows) {
    std::mt19937 engine(world.rank());
    std::vector<double> b(rows);
    for (double& value : b) value = std::uniform_real_distribution(-1.0, 1.0)(engine);
    const double mean = std::reduce(b.begin(), b.end()) / rows;
    for (double& value : b) value -= mean;
    return b;
}

void time_own_solver(const Crew& crew, PressureMatrix pressure, const std::vector<double>& values) {
    std::optional<PoissonSolver> solver;
    const double set_up =
        best_seconds(crew, 1, [&] { solver.emplace(crew, std::move(pressure.matrix), pressure.places); });
    Vector b = solver->make_vector();
    const Vector x = solver->make_vector();
    {
        const auto slots = b.front().overwrite();
        std::ranges::fill(slots, 0);
        for (std::size_t row = 0; row < values.size(); ++row) slots[pressure.places.of_rows[row].item] = values[row];
    }
    int iterations = 0;
    const double solve = best_seconds(crew, solves, [&] { iterations = solver->solve(b, x, tolerance).iterations; });
    report(crew, "Bora", set_up, solve, iterations);
}

template <class Object, class Getter, class Handle>
Object object_of(Getter get, Handle handle) {
    void* object = nullptr;
    get(handle, &object);
    return static_cast<Object>(object);
}

// Conjugate gradients with one cycle of BoomerAMG, with and without aggressive coarsening, at two thresholds.
void time_hypre(const Crew& crew, const SparseRows& matrix, const std::vector<double>& values) {
    MPI_Comm ranks = crew.world.handle();
    const auto first = static_cast<int>(matrix.rows.first()), last = first + matrix.size() - 1;
    HYPRE_Init();
    HYPRE_IJMatrix entries{};
    HYPRE_IJMatrixCreate(ranks, first, last, first, last, &entries);
    HYPRE_IJMatrixSetObjectType(entries, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(entries);
    for (int row = first, one = 1; row <= last; ++row) {
        for (const auto& [column, value] : matrix.entries[row - first]) {
            const auto narrow = static_cast<int>(column);
            HYPRE_IJMatrixSetValues(entries, 1, &one, &row, &narrow, &value);
        }
    }
    HYPRE_IJMatrixAssemble(entries);
    const auto make_vector = [&] {
        HYPRE_IJVector vector{};
        HYPRE_IJVectorCreate(ranks, first, last, &vector);
        HYPRE_IJVectorSetObjectType(vector, HYPRE_PARCSR);
        HYPRE_IJVectorInitialize(vector);
        HYPRE_IJVectorSetValues(vector, matrix.size(), nullptr, values.data());
        HYPRE_IJVectorAssemble(vector);
        return object_of<HYPRE_ParVector>(HYPRE_IJVectorGetObject, vector);
    };
    auto* const a = object_of<HYPRE_ParCSRMatrix>(HYPRE_IJMatrixGetObject, entries);
    auto *const b = make_vector(), *const x = make_vector();

    for (const auto& [aggressive, threshold] : {std::pair{0, 0.25}, {0, 0.5}, {1, 0.25}, {1, 0.5}}) {
        HYPRE_Solver cycle{}, krylov{};
        HYPRE_BoomerAMGCreate(&cycle);
        HYPRE_BoomerAMGSetMaxIter(cycle, 1);
        HYPRE_BoomerAMGSetTol(cycle, 0);
        HYPRE_BoomerAMGSetAggNumLevels(cycle, aggressive);
        HYPRE_BoomerAMGSetStrongThreshold(cycle, threshold);
        HYPRE_BoomerAMGSetKeepTranspose(cycle, 1);
        HYPRE_ParCSRPCGCreate(ranks, &krylov);
        HYPRE_ParCSRPCGSetTol(krylov, tolerance);
        HYPRE_ParCSRPCGSetTwoNorm(krylov, 1);
        HYPRE_ParCSRPCGSetPrecond(krylov, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, cycle);
        const double set_up = best_seconds(crew, 1, [&] { HYPRE_ParCSRPCGSetup(krylov, a, b, x); });
        const double solve = best_seconds(crew, solves, [&] {
            HYPRE_ParVectorSetConstantValues(x, 0);
            HYPRE_ParCSRPCGSolve(krylov, a, b, x);
        });
        int iterations = 0;
        HYPRE_ParCSRPCGGetNumIterations(krylov, &iterations);
        report(crew, fmt::format("hypre {}{}", threshold, aggressive > 0 ? " aggressive" : ""), set_up, solve,
               iterations);
        HYPRE_ParCSRPCGDestroy(krylov);
        HYPRE_BoomerAMGDestroy(cycle);
    }
    HYPRE_Finalize();
}

void run(const std::vector<std::string>& words) {
    const Communicator world;
    Timeline timeline;
    const auto choices = choose_devices(world, words.at(0));
    const Problem problem = load_problem(world, words.at(1), {words.begin() + 2, words.end()});
    const Equations equations = incompressible_equations();
    const auto devices = open_devices(choices, kernel_options(problem.settings, problem.mesh.dimension), timeline);
    Domain domain(world, problem.mesh, {devices.front().get()}, equations.needs(world, problem.mesh, problem.settings));
    domain.split_among_ranks(std::vector(world.size(), 1.0));
    domain.split_among_devices({1.0}, false);
    LiquidFlow flow(domain, problem.settings, timeline);
    PressureMatrix pressure(flow);
    const std::vector<double> b = right_hand_side(world, pressure.matrix.size());
    time_hypre(flow.crew, pressure.matrix, b);
    time_own_solver(flow.crew, std::move(pressure), b);
}

}  // namespace
}  // namespace bora

int main(int count, char** words) {
    const bora::MpiSession session;
    bora::run({words + 1, words + count});
}
