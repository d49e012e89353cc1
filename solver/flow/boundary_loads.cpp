#include "solver/flow/boundary_loads.hpp"

#include <set>

namespace bora {
namespace {

constexpr std::size_t sums_a_boundary = 12;

}  // namespace

std::vector<Index> bounding_boundaries(const Case& settings) {
    std::vector<Index> boundaries;
    for (Index i = 0; i < count_of(settings.boundaries); ++i) {
        if (settings.boundaries[i].type != BoundaryType::periodic) boundaries.push_back(i);
    }
    return boundaries;
}

void for_each_load(const Fields& flow, const Case& settings, std::span<const Index> boundaries,
                   const std::function<void(const FaceLoad&)>& visit) {
    std::vector<bool> is_listed(settings.boundaries.size());
    std::set<int> kinds;
    for (const Index boundary : boundaries) {
        is_listed[boundary] = true;
        kinds.insert(flow.domain.needs().boundary_groups[boundary]);
    }
    for (const Fields::Part& part : flow.parts) {
        const Subdomain& subdomain = part.subdomain;
        for (const int kind : kinds) {
            const IndexRange group = subdomain.faces.boundary_groups[kind];
            const std::size_t first = group.first - subdomain.faces.boundary.first;
            const auto loads = part.loads.read(first * kernels::LOAD_COUNT, group.size() * kernels::LOAD_COUNT);
            for (Index i = 0; i < group.size(); ++i) {
                const Subdomain::BoundaryFace& face = subdomain.boundary_faces[first + i];
                if (face.cell < 0 || !is_listed[face.boundary]) continue;
                const auto at = [&](int component) {
                    return loads[packed_position(i, kernels::LOAD_COUNT, component)];
                };
                const auto vector_at = [&](int component) {
                    return Vec3{at(component), at(component + 1), at(component + 2)};
                };
                const double pressure = flow.datum.pressure + at(kernels::LOAD_PRESSURE);
                visit({face, at(kernels::LOAD_MASS_FLOW), at(kernels::LOAD_HEAT_FLOW), pressure,
                       flow.medium.density(at(kernels::LOAD_DENSITY)),
                       flow.medium.temperature(at(kernels::LOAD_DENSITY), pressure), at(kernels::LOAD_VISCOSITY),
                       vector_at(kernels::LOAD_FRICTION), vector_at(kernels::LOAD_VELOCITY)});
            }
        }
    }
}

std::vector<BoundaryLoad> total_loads(const Fields& flow, const Case& settings, std::span<const Index> boundaries) {
    const double ambient = settings.freestream ? settings.freestream->pressure : 0;
    const Vec3 pivot = settings.reference ? settings.reference->moment_center : Vec3{};
    std::vector<std::size_t> places(settings.boundaries.size());
    for (std::size_t i = 0; i < boundaries.size(); ++i) places[boundaries[i]] = i * sums_a_boundary;

    std::vector<PreciseSum> own(boundaries.size() * sums_a_boundary);
    for_each_load(flow, settings, boundaries, [&](const FaceLoad& load) {
        const auto& [center, area] = load.face.geometry;
        const Vec3 push = (load.pressure - ambient) * area;
        PreciseSum* sum = &own[places[load.face.boundary]];
        for (const Vec3 vector : {push, load.friction, cross(center - pivot, push + load.friction),
                                  Vec3{load.mass_flow, load.heat_flow, norm(area)}}) {
            for (int axis = 0; axis < 3; ++axis) *sum++ += vector[axis];
        }
    });

    const std::vector<double> all = flow.domain.world().sum(own);
    std::vector<BoundaryLoad> totals;
    for (std::size_t first = 0; first < all.size(); first += sums_a_boundary) {
        const double* s = &all[first];
        totals.push_back({{s[0], s[1], s[2]}, {s[3], s[4], s[5]}, {s[6], s[7], s[8]}, s[9], s[10], s[11]});
    }
    return totals;
}

std::optional<Coefficients> force_coefficients(const Fields& flow, const Case& settings) {
    if (!settings.reference) return {};
    const Reference& reference = *settings.reference;
    const double unit_force = dynamic_pressure(*settings.freestream) * reference.area;
    Coefficients sum;
    for (const BoundaryLoad& load : total_loads(flow, settings, reference.boundaries)) {
        sum.cl += dot(load.force(), reference.lift_direction) / unit_force;
        sum.cd += dot(load.force(), reference.drag_direction) / unit_force;
        sum.cm += dot(load.moment, reference.pitch_axis) / (unit_force * reference.length);
    }
    return sum;
}

}  // namespace bora
