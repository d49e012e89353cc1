#include "solver/eddies/inlet_faces.hpp"

#include "opencl/kernels/statistics/layout.h"
#include "solver/eddies/periods.hpp"
#include "solver/eddies/randomness.hpp"
#include "solver/eddies/von_karman.hpp"

namespace bora {
namespace {

constexpr double cells_a_shortest_wave = 6;

}  // namespace

std::vector<float> InletFace::amplitudes(const std::vector<double>& wavenumbers) const {
    const auto excess = [&](double k) { return std::pow(k / cutoff, 4); };
    std::vector<double> energies;
    double total = 0;
    for (const double k : wavenumbers)
        total += energies.emplace_back(k * von_karman(k, length) * std::exp(excess(wavenumbers.front()) - excess(k)));
    std::vector<float> result;
    result.reserve(energies.size());
    for (const double energy : energies) result.push_back(static_cast<float>(std::sqrt(2 * energy / total)));
    return result;
}

std::vector<InletFace> list_inlet_faces(const Domain& domain, const Case& settings, Index boundary) {
    const InletTurbulence& turbulence = *settings.boundaries[boundary].turbulence;
    std::vector<InletFace> faces;
    std::vector<Vec3> centers;
    for (std::size_t part = 0; part < domain.subdomains().size(); ++part) {
        const auto& all = domain.subdomains()[part].boundary_faces;
        for (Index i = 0; i < count_of(all); ++i) {
            if (all[i].cell < 0 || all[i].boundary != boundary) continue;
            const double area = norm(all[i].geometry.area);
            const double size =
                std::max(domain.mesh().dimension == 2 ? area : std::sqrt(area), 2 * all[i].cell_distance);
            faces.push_back({.subdomain = part,
                             .position = i,
                             .geometry = all[i].geometry,
                             .cutoff = full_turn / (cells_a_shortest_wave * size)});
            centers.push_back(all[i].geometry.center);
        }
    }
    const auto give = [&](const std::vector<double>& values, auto member) {
        for (std::size_t i = 0; i < faces.size(); ++i) member(faces[i]) = values[i];
    };
    give(turbulence.length.evaluate_positive(centers, 0), [](InletFace& face) -> double& { return face.length; });
    for (int k = 0; k < 3; ++k)
        give((*settings.boundaries[boundary].velocity)[k].evaluate(centers, 0),
             [&](InletFace& face) -> double& { return face.velocity[k]; });
    for (int k = 0; k < 6; ++k)
        give(turbulence.stresses[k].evaluate(centers, 0), [&](InletFace& face) -> double& { return face.stresses[k]; });
    for (InletFace& face : faces) {
        const auto factor = StressFactor::of(face.stresses);
        if (!factor) {
            throw InputError(
                "{}: no motion has the stresses at {}: a normal stress is below 0, or a shear stress too large "
                "for the normal ones",
                turbulence.origin, to_text(face.geometry.center));
        }
        face.factor = *factor;
    }
    return faces;
}

InletSurvey survey_inlet(const Domain& domain, const InletTurbulence& settings, const std::vector<InletFace>& faces) {
    std::array<PreciseSum, 13> own;
    for (const InletFace& face : faces) {
        const double area = norm(face.geometry.area);
        own[0] += area;
        for (int k = 0; k < 3; ++k) own[1 + k] += face.geometry.area[k];
        for (int k = 0; k < 3; ++k) own[4 + k] += area * face.velocity[k];
        for (int k = 0; k < 6; ++k) own[7 + k] += area * face.stresses[k];
    }
    const std::vector<double> all = domain.world().sum(own);
    InletSurvey inlet{.dimension = domain.mesh().dimension,
                      .periods = periods_along_axes(domain.mesh(), settings.origin),
                      .convection = settings.convection.value_or(Vec3{all[4], all[5], all[6]} / all[0]),
                      .seed = settings.seed};
    for (int k = 0; k < 6; ++k) inlet.mean_stresses[k] = all[7 + k] / all[0];
    Vec3 free_part = inlet.convection;
    for (int axis = 0; axis < 3; ++axis) free_part[axis] = inlet.periods[axis] > 0 ? 0 : free_part[axis];
    if (!(dot(free_part, {all[1], all[2], all[3]}) < 0)) {
        throw InputError(
            "{}: the velocity {} does not carry eddies into the fluid; give a 'convection_velocity' that does",
            settings.origin, to_text(inlet.convection));
    }
    return inlet;
}

// From well below the spectrum's peak, but no longer than the inlet is wide, to where the finest cell cuts off.
std::vector<double> choose_wavenumbers(const Communicator& world, const InletSurvey& inlet,
                                       const std::vector<InletFace>& faces) {
    const auto largest = [&](auto of_face) {
        double own = std::numeric_limits<double>::lowest();
        for (const InletFace& face : faces) own = std::max(own, of_face(face));
        return world.max(own);
    };
    double widest = 0;
    for (int axis = 0; axis < inlet.dimension; ++axis) {
        const double extent = largest([&](const InletFace& face) { return face.geometry.center[axis]; }) +
                              largest([&](const InletFace& face) { return -face.geometry.center[axis]; });
        widest = std::max(widest, inlet.periods[axis] > 0 ? inlet.periods[axis] : extent);
    }
    double lowest = -largest([](const InletFace& face) { return -std::min(0.25 / face.length, face.cutoff / 2); });
    if (widest > 0) lowest = std::max(lowest, full_turn / widest);
    const double highest = std::max(2 * lowest, 1.4 * largest([](const InletFace& face) { return face.cutoff; }));
    std::vector<double> wavenumbers(kernels::INLET_SHELLS);
    for (int shell = 0; shell < kernels::INLET_SHELLS; ++shell)
        wavenumbers[shell] = lowest * std::pow(highest / lowest, (shell + 0.5) / count_of(wavenumbers));
    return wavenumbers;
}

}  // namespace bora
