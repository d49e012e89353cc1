#include "solver/run/parts.hpp"

#include "solver/compressible/compressible_solver.hpp"

namespace bora {

Equations equations_of(const Case& /*settings*/) { return compressible_equations(); }

std::vector<std::unique_ptr<Monitor>> make_monitors(const Domain& /*domain*/, const Case& /*settings*/) {
    std::vector<std::unique_ptr<Monitor>> monitors;
    return monitors;
}

}  // namespace bora
