#pragma once

#include "opencl/kernels/poisson/layout.h"
#include "solver/poisson/algebraic_multigrid.hpp"

namespace bora {

// Conjugate gradients with algebraic multigrid, for a positive definite Laplacian that stays the same while its
// right-hand side changes a little at a time. All calls are collective.
class PoissonSolver {
public:
    struct Outcome {
        int iterations = 0;
        double reduction = 0;  // the residual's norm over that of b
        bool has_converged = true;
    };

    // Vectors get at least the halo that `places` asks for.
    PoissonSolver(const Crew& crew, SparseRows matrix, RowPlaces places);

    [[nodiscard]] Vector make_vector() const { return multigrid_.places().make_vector(crew_); }
    [[nodiscard]] ScalarMatrix& matrix() { return multigrid_.matrix(); }

    // Starts from the combination of the remembered solutions that leaves the least residual. Stops when that is
    // `tolerance` times b, or below `floor`; above the floor it iterates at least once, so that errors cannot pile up.
    Outcome solve(const Vector& b, const Vector& x, double tolerance, double floor = 0);

    // Keeps a copy of x in place of the oldest.
    void remember(const Vector& x);
    [[nodiscard]] const Vector& remembered(int age) const { return solutions_[age]; }

private:
    double guess(const Vector& b, const Vector& x);

    const Crew& crew_;
    AlgebraicMultigrid multigrid_;
    Totals pair_, fit_;
    Vector residual_, product_, direction_, direction_product_;
    std::array<Vector, kernels::REMEMBERED> solutions_, products_;  // newest first
};

}  // namespace bora
