#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solver/case/case.hpp"
#include "solver/flow/fields.hpp"

namespace bora {

// What the fluid does to one boundary face, from the solver's own flux. Flows count positive out of the fluid.
struct FaceLoad {
    Subdomain::BoundaryFace face;
    double mass_flow, heat_flow, pressure, density, temperature, viscosity;
    Vec3 friction, velocity;
};

// All but the periodic ones.
std::vector<Index> bounding_boundaries(const Case& settings);

// Visits this rank's faces on the listed boundaries.
void for_each_load(const Fields& flow, const Case& settings, std::span<const Index> boundaries,
                   const std::function<void(const FaceLoad&)>& visit);

// Pressure counts from the free stream's, where there is one.
struct BoundaryLoad {
    Vec3 pressure_force, viscous_force, moment;
    double mass_flow = 0, heat_flow = 0, area = 0;

    [[nodiscard]] Vec3 force() const { return pressure_force + viscous_force; }
};

// Collective. A total for each listed boundary; none may be periodic.
std::vector<BoundaryLoad> total_loads(const Fields& flow, const Case& settings, std::span<const Index> boundaries);

struct Coefficients {
    double cl = 0, cd = 0, cm = 0;
};

// Collective. None unless the case has a reference.
std::optional<Coefficients> force_coefficients(const Fields& flow, const Case& settings);

inline double dynamic_pressure(const Freestream& stream) {
    return stream.density * dot(stream.velocity, stream.velocity) / 2;
}

}  // namespace bora
