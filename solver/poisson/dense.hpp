#pragma once

#include <vector>

namespace bora {

// Solves a small symmetric system that is positive definite, or nearly so, for one or more right-hand sides laid end
// to end. Directions that round-off hides get no weight.
std::vector<double> solve_dense(int size, const std::vector<double>& matrix, std::vector<double> sides);

}  // namespace bora
