#pragma once

#include "solver/incompressible/pressure_matrix.hpp"

namespace bora {

// The flows through faces whose velocity is given. Where no outlet is connected to them they must add up to nothing:
// what the midpoint rule leaves over is spread among them, and more than that is an InputError.
class Inlets {
public:
    Inlets(const LiquidFlow& flow, const PressureMatrix& pressure);

    // Collective. Follows the parts' given values, which are at `time`.
    void update(double time);

    [[nodiscard]] const Vector& flows() const { return flows_; }

private:
    struct Face {
        std::size_t part;
        Index face;
        GlobalIndex region;
        double flow = 0;
    };

    void balance(double time);

    const LiquidFlow& flow_;
    std::vector<Face> faces_;
    Vector flows_;
    bool varies_in_time_ = false, is_set_ = false;
};

}  // namespace bora
