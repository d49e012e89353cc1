#pragma once

#include "solver/incompressible/liquid_flow.hpp"

namespace bora {

// The rates at which convection, diffusion and sources change the motions, and what the boundaries feel of them.
class Transport {
public:
    struct Limits {
        double pace_of_two = 0, pace_of_three = 0;  // the inverses of the longest steps with that many past rates
        double passage = 0;                         // the norm of the sums of each cell's flows' magnitudes
    };

    explicit Transport(LiquidFlow& flow);

    // Collective. It also updates the halo of the motions.
    Limits evaluate(const Vector& rates);

    [[nodiscard]] const Vector& loads() const { return loads_; }

private:
    void fit_slopes(std::size_t part, IndexRange cells) const;
    void transport_rim(std::size_t part) const;

    LiquidFlow& flow_;
    Vector loads_;
    std::vector<DeviceArray<float>> paces_;
    Totals fastest_;
};

}  // namespace bora
