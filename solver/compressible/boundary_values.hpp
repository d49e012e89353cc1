#pragma once

#include <vector>

#include "solver/case/case.hpp"
#include "solver/eddies/inlet_eddies.hpp"

namespace bora {

// What the case gives to each boundary face of a subdomain, kept on its device.
class BoundaryValues {
public:
    BoundaryValues(const Subdomain& subdomain, const Case& settings, const kernels::Datum& datum);

    void add_eddies(std::vector<InletEddies> eddies);

    // Costs nothing unless a formula uses t, or there are eddies.
    void move_to(double time);

    [[nodiscard]] const DeviceArray<kernels::scalar>& array() const { return array_; }

private:
    // The faces of one boundary.
    struct Patch {
        const Boundary* boundary;
        std::vector<Index> faces;
        std::vector<Vec3> centers;
        std::vector<Spread> spreads;  // at third order
        bool varies_in_time = false;
    };

    void evaluate(Patch& patch, double time);
    void put(Patch& patch, int component, const Formula& formula, const std::vector<double>& values);
    void point_inwards(const Patch& patch);
    void aim_rays(const Patch& patch);
    void upload();

    const Subdomain& subdomain_;
    const Case& settings_;
    kernels::Datum datum_;
    std::vector<Patch> patches_;
    std::vector<kernels::scalar> values_;
    DeviceArray<kernels::scalar> array_;
    std::vector<InletEddies> eddies_;
    DeviceArray<kernels::scalar> means_;  // the values without the eddies
    std::optional<double> time_;
};

}  // namespace bora
