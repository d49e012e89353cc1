#pragma once

#include <vector>

#include "solver/case/case.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {

// The sum of the case's sources in each cell of a subdomain. Formulas in space are evaluated once.
class SourceTerms {
public:
    SourceTerms(const Subdomain& subdomain, const Case& settings);

    void move_to(double time);

    // For a case that holds a flow rate. It takes effect at once.
    void set_uniform(Vec3 force, double heat);

    [[nodiscard]] const DeviceArray<kernels::scalar>& array() const { return total_; }

private:
    void add_up();

    const Subdomain& subdomain_;
    const std::vector<Source>& sources_;
    std::vector<DeviceArray<kernels::scalar>> shapes_;
    DeviceArray<kernels::scalar> total_;
    bool has_uniform_;
    Vec3 force_;
    double heat_ = 0, time_ = 0;
    bool is_final_ = false;
};

}  // namespace bora
