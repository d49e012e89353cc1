#include "solver/compressible/boundary_values.hpp"

#include "solver/compressible/radiation.hpp"
#include "solver/domain/cell_means.hpp"

namespace bora {

using kernels::GIVEN_COUNT;
using kernels::GIVEN_PRESSURE;
using kernels::GIVEN_THERMAL;
using kernels::GIVEN_VELOCITY;

BoundaryValues::BoundaryValues(const Subdomain& subdomain, const Case& settings, const kernels::Datum& datum)
    : subdomain_(subdomain),
      settings_(settings),
      datum_(datum),
      values_(subdomain.boundary_faces.size() * GIVEN_COUNT),
      array_(subdomain.device, values_.size()) {
    for (const Boundary& boundary : settings.boundaries) patches_.push_back({&boundary});
    for (Index i = 0; i < count_of(subdomain.boundary_faces); ++i) {
        const Subdomain::BoundaryFace& face = subdomain.boundary_faces[i];
        patches_[face.boundary].faces.push_back(i);
        patches_[face.boundary].centers.push_back(face.geometry.center);
        if (const auto& spreads = subdomain.quadratic.boundary_spreads; !spreads.empty())
            patches_[face.boundary].spreads.push_back(spreads[i]);
    }
    for (Patch& patch : patches_) evaluate(patch, 0);
    upload();
    std::erase_if(patches_, [](const Patch& patch) { return !patch.varies_in_time || patch.faces.empty(); });
}

void BoundaryValues::add_eddies(std::vector<InletEddies> eddies) {
    eddies_ = std::move(eddies);
    if (!eddies_.empty()) means_ = {subdomain_.device, values_};
    time_.reset();
}

void BoundaryValues::move_to(double time) {
    if (std::exchange(time_, time) == time) return;
    for (Patch& patch : patches_) evaluate(patch, time);
    if (!patches_.empty()) upload();
    for (const InletEddies& inlet : eddies_) inlet.stir(time, GIVEN_COUNT, means_, array_);
}

void BoundaryValues::evaluate(Patch& patch, double time) {
    const Boundary& boundary = *patch.boundary;
    const auto means = [&](const PointValues& values_at) {
        return means_of({subdomain_.dimension - 1}, patch.centers, patch.spreads, values_at);
    };
    const auto give = [&](int component, const Formula& formula) {
        put(patch, component, formula, means([&](auto points) { return formula.evaluate(points, time); }));
    };
    const auto give_positive = [&](int component, const Formula& formula) {
        if (settings_.fluid.incompressible) return give(component, formula);  // its levels may be any
        put(patch, component, formula, means([&](auto points) { return formula.evaluate_positive(points, time); }));
    };
    const auto give_vector = [&](const VectorFormula& vector) {
        for (int axis = 0; axis < 3; ++axis) give(GIVEN_VELOCITY + axis, vector[axis]);
    };

    if (boundary.type == BoundaryType::farfield) {
        const Freestream& stream = *settings_.freestream;
        give_vector({stream.velocity.x, stream.velocity.y, stream.velocity.z});
        give(GIVEN_PRESSURE, stream.pressure);
        give(GIVEN_THERMAL, stream.temperature);
    }
    if (boundary.type == BoundaryType::inlet && boundary.velocity) {  // for where it is supersonic
        give_positive(GIVEN_PRESSURE,
                      settings_.freestream ? settings_.freestream->pressure : settings_.initial.pressure);
    }
    if (boundary.velocity) give_vector(*boundary.velocity);
    if (boundary.heat_flux) give(GIVEN_THERMAL, *boundary.heat_flux);
    if (boundary.temperature) give_positive(GIVEN_THERMAL, *boundary.temperature);
    if (boundary.pressure) give_positive(GIVEN_PRESSURE, *boundary.pressure);
    if (boundary.total_pressure) {
        give_positive(GIVEN_PRESSURE, *boundary.total_pressure);
        give_positive(GIVEN_THERMAL, *boundary.total_temperature);
        if (boundary.direction) give_vector(*boundary.direction);
        point_inwards(patch);
    }
    if (boundary.type == BoundaryType::nonreflecting) aim_rays(patch);
}

void BoundaryValues::put(Patch& patch, int component, const Formula& formula, const std::vector<double>& values) {
    patch.varies_in_time = patch.varies_in_time || formula.varies_in_time();
    const bool is_liquid_temperature =
        component == GIVEN_THERMAL && settings_.fluid.incompressible && !patch.boundary->heat_flux;
    const double level = component == GIVEN_PRESSURE ? datum_.pressure : is_liquid_temperature ? datum_.temperature : 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values_[packed_position(patch.faces[i], GIVEN_COUNT, component)] = values[i] - level;
    }
}

// Leaves the unit vector along which the gas enters.
void BoundaryValues::point_inwards(const Patch& patch) {
    for (const Index face : patch.faces) {
        const auto& [center, area] = subdomain_.boundary_faces[face].geometry;
        Vec3 direction = -area;
        for (int axis = 0; axis < 3 && patch.boundary->direction; ++axis) {
            direction[axis] = values_[packed_position(face, GIVEN_COUNT, GIVEN_VELOCITY + axis)];
        }
        if (!(dot(direction, area) < 0)) {
            throw InputError("the inlet's direction {} does not point into the fluid at {}", to_text(direction),
                             to_text(center));
        }
        put_vector(std::span(values_), face, GIVEN_COUNT, GIVEN_VELOCITY, unit(direction));
    }
}

void BoundaryValues::aim_rays(const Patch& patch) {
    const std::span values(values_);
    const Fluid& gas = settings_.fluid;
    for (const Index i : patch.faces) {
        const auto at = [&](int component) -> double& { return values[packed_position(i, GIVEN_COUNT, component)]; };
        const Subdomain::BoundaryFace& face = subdomain_.boundary_faces[i];
        const double sound = std::sqrt(gas.gamma * gas.gas_constant * at(GIVEN_THERMAL));
        const Ray ray = ray_through(patch.boundary->radiation, face.geometry, 2 * face.cell_distance,
                                    get_vector(values, i, GIVEN_COUNT, GIVEN_VELOCITY) / sound);
        put_vector(values, i, GIVEN_COUNT, kernels::GIVEN_FRONT, ray.front);
        at(kernels::GIVEN_SPREADING) = ray.spreading;
        at(kernels::GIVEN_INFLOW_HOLD) = ray.inflow_hold;

        // The slope of the entering wave is true only at second order, in a cell that is a prism on this face.
        // Elsewhere its error would grow, unless some of the wave is let go.
        const double distortion = std::abs(1 - face.cell_depth / (2 * face.cell_distance));
        at(kernels::GIVEN_TRUST) = 1 - std::min(settings_.scheme.order == 3 ? 1 : 2 * distortion, 0.25);
    }
}

void BoundaryValues::upload() {
    std::ranges::copy(values_, array_.overwrite().begin());
    if (!eddies_.empty()) std::ranges::copy(values_, means_.overwrite().begin());
}

}  // namespace bora
