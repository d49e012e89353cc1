#include "solver/eddies/flow_rate.hpp"

#include "opencl/kernels/statistics/layout.h"
#include "solver/eddies/periods.hpp"
#include "solver/exchange/reduce.hpp"
#include "solver/flow/boundary_loads.hpp"

namespace bora {
namespace {

// The share of the error that a step makes up. BDF2 lags by a step, and rings if all of it is asked for at once.
constexpr double gain = 0.25;

bool is_periodic_along(const Mesh& mesh, Vec3 direction) {
    constexpr double round_off = 1e-6;
    std::vector<Vec3> basis;
    const auto remainder = [&](Vec3 vector) {
        for (const Vec3& axis : basis) vector = vector - dot(vector, axis) * axis;
        return vector;
    };
    for (const Vec3& shift : periodic_shifts(mesh)) {
        if (norm(remainder(unit(shift))) > round_off) basis.push_back(unit(remainder(shift)));
    }
    return norm(remainder(direction)) < round_off;
}

}  // namespace

FlowRateControl::FlowRateControl(Fields fields, const Placement& placement, std::function<Vec3()> mean_of_solver)
    : fields_(std::move(fields)),
      settings_(placement.settings),
      mean_of_solver_(std::move(mean_of_solver)),
      direction_(unit(settings_.flow_rate->bulk_velocity)),
      target_(norm(settings_.flow_rate->bulk_velocity)) {
    if (!is_periodic_along(fields_.domain.mesh(), direction_)) {
        throw InputError("{}: the mesh is not periodic along {}; see mesh.periodic", settings_.flow_rate->origin,
                         to_text(direction_));
    }
    for (const Subdomain& subdomain : fields_.domain.subdomains())
        sums_.emplace_back(subdomain.device, subdomain.cells.own().end, kernels::BULK_COUNT);
    measure();
    if (placement.progress.step == 0 || !placement.saved->reals.contains("body_force")) return;
    force_ = placement.saved->reals.at("body_force");
    drag_ = placement.saved->reals.at("body_drag");
    last_length_ = placement.saved->reals.at("body_force_step");
}

// A step that is cut short, as a run's last may be, makes up less, so that the force has no spike.
void FlowRateControl::aim(double length) {
    force_ = drag_ + gain * density_ * (target_ - bulk_velocity_) / std::max(length, last_length_);
}

// Whatever part of the force did not speed the fluid up was taken by drag.
void FlowRateControl::observe(double length) {
    const double before = bulk_velocity_;
    measure();
    drag_ = force_ - density_ * (bulk_velocity_ - before) / length;
    last_length_ = length;
}

// Pseudo time gives no inertia to reckon with. The force is the walls' drag, scaled as if it went with the velocity.
void FlowRateControl::balance() {
    measure();
    const std::vector<Index> boundaries = bounding_boundaries(settings_);
    drag_ = 0;
    double wall_area = 0;
    const std::vector<BoundaryLoad> loads = total_loads(fields_, settings_, boundaries);
    for (std::size_t i = 0; i < loads.size(); ++i) {
        drag_ += dot(loads[i].force(), direction_) / volume_;
        if (settings_.boundaries[boundaries[i]].type == BoundaryType::wall) wall_area += loads[i].area;
    }
    double viscosity = 0;
    for_each_load(fields_, settings_, boundaries,
                  [&](const FaceLoad& load) { viscosity = std::max(viscosity, load.viscosity); });
    const double laminar = 2 * fields_.domain.world().max(viscosity) * std::pow(wall_area / volume_, 2);  // in a pipe
    const double resistance = std::max(laminar, std::abs(drag_) / std::max(std::abs(bulk_velocity_), target_));
    force_ = drag_ + resistance * (target_ - bulk_velocity_);
}

void FlowRateControl::save(Checkpoint& checkpoint) const {
    checkpoint.reals["body_force"] = force_;
    checkpoint.reals["body_drag"] = drag_;
    checkpoint.reals["body_force_step"] = last_length_;
}

void FlowRateControl::measure() {
    if (mean_of_solver_) {
        density_ = fields_.medium.fixed_density;
        bulk_velocity_ = mean_velocity_ = dot(mean_of_solver_(), direction_);
        return;
    }
    fields_.refresh();
    on_each_device(fields_.domain.devices(), [&](std::size_t i) {
        const Fields::Part& part = fields_.parts[i];
        part.subdomain.device.launch(Kernel::sum_flow, sums_[i].items, fields_.datum, direction_.x, direction_.y,
                                     direction_.z, fields_.medium.fixed_density, part.states, part.subdomain.volumes,
                                     sums_[i].count, sums_[i].run, sums_[i].array);
    });
    using kernels::BULK_COUNT;
    const std::vector<double> all = reduce(fields_.domain.world(), {BULK_COUNT, BULK_COUNT, BULK_COUNT}, sums_);
    volume_ = all[kernels::BULK_VOLUME];
    density_ = all[kernels::BULK_MASS] / volume_;
    mean_velocity_ = all[kernels::BULK_VELOCITY] / volume_;
    bulk_velocity_ = all[kernels::BULK_MOMENTUM] / all[kernels::BULK_MASS];
}

}  // namespace bora
