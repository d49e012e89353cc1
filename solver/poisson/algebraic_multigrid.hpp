#pragma once

#include <deque>

#include "solver/poisson/scalar_matrix.hpp"

namespace bora {

// A symmetric V-cycle for a positive definite Laplacian. It is set up on the host, and every step of the cycle, down
// to the coarsest level's inverse, is a ScalarMatrix product. All calls are collective.
class AlgebraicMultigrid {
public:
    AlgebraicMultigrid(const Crew& crew, SparseRows matrix, RowPlaces places);

    [[nodiscard]] ScalarMatrix& matrix() { return *levels_.front().matrix; }
    [[nodiscard]] const RowPlaces& places() const { return levels_.front().places; }

    // Whoever makes a right-hand side also leaves the first smoothing step, weights * b, in iterate().
    [[nodiscard]] const DeviceArray<float>& weights(std::size_t device) const {
        return levels_.front().weights[device];
    }
    [[nodiscard]] const Vector& iterate() const { return levels_.front().iterate; }

    // The rough solution, which lasts until the next call.
    const Vector& cycle(const Vector& b) { return descend(0, b); }

private:
    struct Level {
        RowPlaces places;
        std::optional<ScalarMatrix> matrix;
        std::optional<ScalarMatrix> restriction, prolongation;  // to and from the next level
        std::vector<DeviceArray<float>> weights;
        Vector b, iterate, spare;
    };

    void add_level(const SparseRows& matrix, RowPlaces places);
    const Vector& descend(std::size_t depth, const Vector& b);

    const Crew& crew_;
    std::deque<Level> levels_;
    std::optional<ScalarMatrix> inverse_;
};

}  // namespace bora
