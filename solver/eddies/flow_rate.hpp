#pragma once

#include "opencl/device/partial_sums.hpp"
#include "solver/flow/solver.hpp"

namespace bora {

// Chooses the uniform body force that holds the bulk velocity: the momentum along a direction over the mass.
// It serves any solver. Every call but the const ones is collective.
class FlowRateControl {
public:
    // The fields must have their state. Throws InputError unless the mesh is periodic along the velocity.
    // A solver of fixed density may give its mean velocity, which spares it filling the fields.
    FlowRateControl(Fields fields, const Placement& placement, std::function<Vec3()> mean_of_solver = {});

    // Around each step in time, of the given length.
    void aim(double length);
    void observe(double length);

    // After each step towards a steady state. The fields must have their loads.
    void balance();

    // For a unit volume.
    [[nodiscard]] Vec3 force() const { return force_ * direction_; }
    [[nodiscard]] double mean_power() const { return force_ * mean_velocity_; }

    void save(Checkpoint& checkpoint) const;
    [[nodiscard]] Readings readings() const { return {{"bulk_velocity", bulk_velocity_}, {"body_force", force_}}; }

private:
    void measure();

    Fields fields_;
    const Case& settings_;
    std::function<Vec3()> mean_of_solver_;
    Vec3 direction_;
    double target_;
    std::vector<PartialSums> sums_;
    double volume_ = 0, density_ = 0, bulk_velocity_ = 0, mean_velocity_ = 0;
    double force_ = 0, drag_ = 0, last_length_ = 0;
};

}  // namespace bora
