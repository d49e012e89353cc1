#include "solver/compressible/initial_gas.hpp"

#include "solver/domain/cell_means.hpp"

namespace bora {
namespace {

using Five = std::array<double, 5>;

std::vector<double> gas_at(std::span<const Vec3> points, const Case& settings) {
    const InitialState& initial = settings.initial;
    std::vector<double> gas(5 * points.size());
    const auto put = [&](int variable, const std::vector<double>& values) {
        for (std::size_t i = 0; i < values.size(); ++i) gas[5 * i + variable] = values[i];
    };
    put(4, initial.pressure.evaluate_positive(points, 0));
    for (int axis = 0; axis < 3; ++axis) put(1 + axis, initial.velocity[axis].evaluate(points, 0));
    put(0, (initial.density ? *initial.density : *initial.temperature).evaluate_positive(points, 0));
    for (std::size_t i = 0; i < gas.size() && !initial.density; i += 5)
        gas[i] = gas[i + 4] / (settings.fluid.gas_constant * gas[i]);
    return gas;
}

std::vector<double> conserved(std::vector<double> gas, double gamma) {
    for (std::size_t i = 0; i < gas.size(); i += 5) {
        const Vec3 velocity{gas[i + 1], gas[i + 2], gas[i + 3]};
        for (int axis = 0; axis < 3; ++axis) gas[i + 1 + axis] *= gas[i];
        gas[i + 4] = gas[i + 4] / (gamma - 1) + gas[i] * dot(velocity, velocity) / 2;
    }
    return gas;
}

Five primitive(const double* u, double gamma) {
    const Vec3 velocity = Vec3{u[1], u[2], u[3]} / u[0];
    return {u[0], velocity.x, velocity.y, velocity.z, (gamma - 1) * (u[4] - u[0] * dot(velocity, velocity) / 2)};
}

}  // namespace

std::vector<double> initial_gas(const Subdomain& subdomain, const Case& settings) {
    constexpr double smooth_share = 0.1;  // a rule that departs further from the corners' plain mean has met a jump
    std::vector<double> gas = gas_at(subdomain.centers, settings);
    const std::vector<Spread>& spreads = subdomain.quadratic.cell_spreads;
    if (spreads.empty()) return gas;

    const double gamma = settings.fluid.gamma;
    const MeanRule rule{subdomain.dimension};
    gas = conserved(std::move(gas), gamma);
    const std::vector<double> around = mean_at_corners(
        rule, subdomain.centers, spreads, [&](auto points) { return conserved(gas_at(points, settings), gamma); });
    for (std::size_t i = 0; i < gas.size(); i += 5) {
        for (std::size_t k = i; k < i + 5; ++k) gas[k] = rule.mean(gas[k], around[k]);
        const Five exact = primitive(&gas[i], gamma), plain = primitive(&around[i], gamma);
        const auto is_near = [&](int k) { return std::abs(exact[k] - plain[k]) < smooth_share * plain[k]; };
        std::ranges::copy(is_near(0) && is_near(4) ? exact : plain, &gas[i]);
    }
    return gas;
}

}  // namespace bora
