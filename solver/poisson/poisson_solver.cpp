#include "solver/poisson/poisson_solver.hpp"

#include <cmath>

#include "solver/poisson/dense.hpp"

namespace bora {
namespace {

using kernels::REMEMBERED;

constexpr int most_iterations = 500;
constexpr double residual_floor = 1e-12;

// Calls start(kernel, more..., a device's part of each of the vectors).
template <class Start, class... More>
void start_with_all(const std::array<Vector, REMEMBERED>& vectors, std::size_t device, Start start, Kernel kernel,
                    const More&... more) {
    std::apply([&](const auto&... each) { start(kernel, more..., each[device]...); }, vectors);
}

}  // namespace

PoissonSolver::PoissonSolver(const Crew& crew, SparseRows matrix, RowPlaces places)
    : crew_(crew),
      multigrid_(crew, std::move(matrix), std::move(places)),
      pair_(crew, multigrid_.places().sizes, plain_sums(2)),
      fit_(crew, multigrid_.places().sizes, plain_sums(kernels::FIT_SUMS)) {
    for (Vector* vector : {&residual_, &product_, &direction_, &direction_product_}) *vector = make_vector();
    for (Vector& vector : solutions_) vector = make_vector();
    for (Vector& vector : products_) vector = make_vector();
}

// Returns the norm of b.
double PoissonSolver::guess(const Vector& b, const Vector& x) {
    const double noise = crew_.devices.front()->info().is_single ? 1e-12 : 1e-28;  // of a squared norm
    const std::vector<double> sums =
        fit_([&](std::size_t i, auto start) { start_with_all(products_, i, start, Kernel::fit_history, b[i]); });
    std::vector<double> gram(std::size_t{REMEMBERED} * REMEMBERED);
    std::vector<double> targets(REMEMBERED);
    auto next = sums.begin();
    for (int row = 0; row < REMEMBERED; ++row) {
        const double is_kept = next[row] > noise * sums.back() ? 1 : 0;
        for (int column = 0; column <= row; ++column) {
            const double both = column == row || gram[column * REMEMBERED + column] > 0 ? is_kept : 0;
            gram[row * REMEMBERED + column] = gram[column * REMEMBERED + row] = both * *next++;
        }
        targets[row] = is_kept * *next++;
    }
    kernels::HistoryWeights weights{};
    std::ranges::copy(solve_dense(REMEMBERED, gram, targets), weights.at);
    weights.at[0] += 1;
    crew_.each([&](std::size_t i, Device& device) {
        const auto start = [&](Kernel kernel, const auto&... more) {
            device.launch(kernel, {0, multigrid_.places().sizes[i].rows}, more...);
        };
        start_with_all(solutions_, i, start, Kernel::combine_history, weights, x[i]);
    });
    return std::sqrt(sums.back());
}

// Chronopoulos & Gear's form (1989), whose two inner products share a pass.
PoissonSolver::Outcome PoissonSolver::solve(const Vector& b, const Vector& x, double tolerance, double floor) {
    const double scale = guess(b, x);
    matrix().sweep(x, [&](std::size_t i, auto start) { start(Kernel::scalar_residual, b[i], residual_[i]); });
    double size = std::sqrt(pair_([&](std::size_t i, auto start) {
        start(Kernel::begin_descent, residual_[i], multigrid_.weights(i), multigrid_.iterate()[i]);
    })[0]);

    const double goal = std::max({tolerance * scale, floor, residual_floor * size});
    Outcome outcome;
    double length = 0, last_slope = 0;
    while (size > (outcome.iterations == 0 ? floor : goal) && outcome.iterations < most_iterations) {
        const Vector& rough = multigrid_.cycle(residual_);
        matrix().apply(rough, product_);
        const std::vector<double> sums =
            pair_([&](std::size_t i, auto start) { start(Kernel::two_products, rough[i], residual_[i], product_[i]); });
        const double slope = sums[0];
        const bool is_first = outcome.iterations++ == 0;
        const double kept = is_first ? 0 : slope / last_slope;
        length = slope / (is_first ? sums[1] : sums[1] - kept * slope / length);
        last_slope = slope;
        size = std::sqrt(pair_([&](std::size_t i, auto start) {
            start(Kernel::descend, residual_[i], multigrid_.weights(i), multigrid_.iterate()[i], kept, length, rough[i],
                  product_[i], direction_[i], direction_product_[i], x[i]);
        })[0]);
    }
    outcome.reduction = scale > 0 ? size / scale : 0;
    outcome.has_converged = std::isfinite(size) && size <= goal;
    return outcome;
}

void PoissonSolver::remember(const Vector& x) {
    std::rotate(solutions_.begin(), solutions_.end() - 1, solutions_.end());
    std::rotate(products_.begin(), products_.end() - 1, products_.end());
    matrix().sweep(
        x, [&](std::size_t i, auto start) { start(Kernel::remember_solution, solutions_[0][i], products_[0][i]); });
}

}  // namespace bora
