#pragma once

#include "solver/flow/timekeeper.hpp"
#include "solver/incompressible/liquid_flow.hpp"

namespace bora {

// The whole mesh's means, and how fast the flow changes.
class Tally {
public:
    struct Means {
        Vec3 velocity;
        double volume = 0, speed_squared = 0, pressure = 0;
        double velocity_change = 0, temperature_change = 0;  // squares, since the earlier motions
        double temperature_range = 0;
    };

    explicit Tally(const LiquidFlow& flow)
        : flow_(flow),
          totals_(flow.crew, flow.sizes(), {kernels::TALLY_PRESSURE, kernels::TALLY_HOTTEST, kernels::TALLY_COUNT}) {}

    // Both are collective.
    [[nodiscard]] Means measure() const;
    [[nodiscard]] Vec3 place_of_largest_change(double velocity_scale, double temperature_scale) const;

private:
    const LiquidFlow& flow_;
    Totals totals_;
};

}  // namespace bora
