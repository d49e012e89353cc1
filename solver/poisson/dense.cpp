#include "solver/poisson/dense.hpp"

#include <Eigen/Cholesky>

namespace bora {

std::vector<double> solve_dense(int size, const std::vector<double>& matrix, std::vector<double> sides) {
    constexpr double ridge = 1e-13;
    if (sides.empty()) return sides;
    Eigen::MatrixXd damped = Eigen::Map<const Eigen::MatrixXd>(matrix.data(), size, size);
    for (int i = 0; i < size; ++i) damped(i, i) = damped(i, i) > 0 ? damped(i, i) * (1 + ridge) : 1;
    Eigen::Map<Eigen::MatrixXd> solutions(sides.data(), size, static_cast<Eigen::Index>(sides.size()) / size);
    damped.ldlt().solveInPlace(solutions);
    return sides;
}

}  // namespace bora
