#pragma once

#include <vector>

#include "solver/case/case.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {

// What the case gives to each boundary face of a subdomain, kept on its device.
class BoundaryValues {
public:
    BoundaryValues(const Subdomain& subdomain, const Case& settings);

    // Costs nothing unless a formula uses t.
    void move_to(double time);

    [[nodiscard]] const DeviceArray<kernels::scalar>& array() const { return array_; }

private:
    // The faces of one boundary.
    struct Patch {
        const Boundary* boundary;
        std::vector<Index> faces;
        std::vector<Vec3> centers;
        bool varies_in_time = false;
    };

    void evaluate(Patch& patch, double time);
    void put(Patch& patch, int component, const Formula& formula, const std::vector<double>& values);
    void point_inwards(const Patch& patch);
    void aim_rays(const Patch& patch);
    void upload();

    const Subdomain& subdomain_;
    const Case& settings_;
    std::vector<Patch> patches_;
    std::vector<kernels::scalar> values_;
    DeviceArray<kernels::scalar> array_;
};

}  // namespace bora
