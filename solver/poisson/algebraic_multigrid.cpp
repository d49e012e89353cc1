#include "solver/poisson/algebraic_multigrid.hpp"

#include <cmath>

#include "solver/poisson/coarsening.hpp"
#include "solver/poisson/dense.hpp"

namespace bora {
namespace {

constexpr GlobalIndex most_rows_inverted = 200;
constexpr std::size_t least_rows_shared = 4096;  // fewer than this are not worth a launch and a copy

// The diagonal matrix nearest to the inverse (Broeker & Grote 2002), held to where the smoother surely converges.
double smoothing_weight(const SparseRows& matrix, Index row) {
    double diagonal = 0, squares = 0, magnitudes = 0;
    for (const SparseRows::Entry& entry : matrix.entries[row]) {
        if (matrix.is_diagonal(row, entry)) diagonal = entry.value;
        squares += entry.value * entry.value;
        magnitudes += std::abs(entry.value);
    }
    return std::min(diagonal / squares, 1.9 / magnitudes);
}

// An aggregate stays with its root's device, unless the level is small.
std::vector<int> coarse_devices(const Crew& crew, const RowPlaces& fine, const Interpolation& coarsening) {
    const auto host = std::ranges::find_if(crew.devices, [](const Device* device) { return device->info().is_host; });
    std::vector<int> devices(coarsening.prolongation.columns.own_count(),
                             host == crew.devices.end() ? 0 : static_cast<int>(host - crew.devices.begin()));
    if (coarsening.roots.size() < least_rows_shared) return devices;
    std::ranges::transform(coarsening.roots, devices.begin(), [&](Index root) { return fine.of_rows[root].device; });
    return devices;
}

SparseRows inverse_of(const Communicator& world, const SparseRows& matrix) {
    const auto size = static_cast<std::size_t>(matrix.rows.total());
    std::vector<double> own(matrix.size() * size);
    std::vector<double> units(own.size());
    for (Index row = 0; row < matrix.size(); ++row) {
        for (const auto& [column, value] : matrix.entries[row]) own[row * size + column] = value;
        units[row * size + matrix.rows.first() + row] = 1;
    }
    const std::vector<double> values =
        solve_dense(static_cast<int>(size), world.gather_rows<double>(own).values, std::move(units));
    SparseRows inverse{matrix.rows, matrix.rows, {}};
    for (std::size_t k = 0; k < values.size(); ++k) {
        inverse.entries.values.push_back({static_cast<GlobalIndex>(k % size), values[k]});
        if (k % size == size - 1) inverse.entries.end_row();
    }
    return inverse;
}

}  // namespace

AlgebraicMultigrid::AlgebraicMultigrid(const Crew& crew, SparseRows matrix, RowPlaces places) : crew_(crew) {
    using enum ScalarMatrix::Form;
    const Communicator& world = crew.world;
    add_level(matrix, std::move(places));
    for (int stride = 1; matrix.rows.total() > most_rows_inverted;) {
        Level& fine = levels_.back();
        const Interpolation coarsening = coarsen(world, matrix, stride);
        stride = coarsening.stride;
        const SparseRows restriction = transpose(world, coarsening.prolongation);
        matrix = multiply(world, matrix, coarsening.prolongation);
        matrix = multiply(world, restriction, matrix);
        add_level(matrix, place_rows(crew, matrix, coarse_devices(crew, fine.places, coarsening)));
        fine.restriction.emplace(crew, restriction, levels_.back().places, fine.places, general);
        fine.prolongation.emplace(crew, coarsening.prolongation, fine.places, levels_.back().places, general);
    }
    inverse_.emplace(crew, inverse_of(world, matrix), levels_.back().places, levels_.back().places, general);
    for (Level& level : levels_) {
        if (&level != &levels_.front()) level.b = level.places.make_vector(crew);
        level.iterate = level.places.make_vector(crew);
        level.spare = level.places.make_vector(crew);
    }
}

void AlgebraicMultigrid::add_level(const SparseRows& matrix, RowPlaces places) {
    Level& level = levels_.emplace_back();
    level.places = std::move(places);
    level.matrix.emplace(crew_, matrix, level.places, level.places, ScalarMatrix::Form::laplacian);
    for (int device = 0; device < count_of(crew_.devices); ++device) {
        std::vector<float> weights(level.places.sizes[device].rows);
        for (Index row = 0; row < matrix.size(); ++row) {
            const HaloOwner& place = level.places.of_rows[row];
            if (place.device == device) weights[place.item] = static_cast<float>(smoothing_weight(matrix, row));
        }
        level.weights.emplace_back(*crew_.devices[device], weights);
    }
}

const Vector& AlgebraicMultigrid::descend(std::size_t depth, const Vector& b) {
    Level& level = levels_[depth];
    if (!level.restriction) {
        inverse_->sweep(b, [&](std::size_t i, auto start) {
            start(Kernel::restrict_residual, level.weights[i], level.spare[i], level.iterate[i]);
        });
        return level.spare;
    }
    Level& coarse = levels_[depth + 1];
    level.matrix->sweep(level.iterate,
                        [&](std::size_t i, auto start) { start(Kernel::scalar_residual, b[i], level.spare[i]); });
    level.restriction->sweep(level.spare, [&](std::size_t i, auto start) {
        start(Kernel::restrict_residual, coarse.weights[i], coarse.b[i], coarse.iterate[i]);
    });
    level.prolongation->sweep(descend(depth + 1, coarse.b),
                              [&](std::size_t i, auto start) { start(Kernel::add_correction, level.iterate[i]); });
    level.matrix->sweep(level.iterate, [&](std::size_t i, auto start) {
        start(Kernel::scalar_relax, b[i], level.weights[i], level.spare[i]);
    });
    return level.spare;
}

}  // namespace bora
