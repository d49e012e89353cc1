#pragma once

#include "solver/case/case.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {

// The sponge's strength in each own cell; empty if the case has none.
inline DeviceArray<kernels::scalar> sponge_strengths(const Subdomain& subdomain, const std::optional<Sponge>& sponge) {
    std::vector<double> strengths;
    if (sponge) strengths = sponge->strength.evaluate(subdomain.centers, 0);
    for (std::size_t slot = 0; slot < strengths.size(); ++slot) {
        if (strengths[slot] < 0) {
            throw InputError("{}: is {:.6g} at {}, and must not be negative", sponge->origin, strengths[slot],
                             to_text(subdomain.centers[slot]));
        }
        if (subdomain.numbers[slot] < 0) strengths[slot] = 0;
    }
    return {subdomain.device, strengths};
}

// The free stream's conserved variables, less the datum's.
inline std::array<double, 5> sponge_target(const Case& settings, const kernels::Datum& datum) {
    const Freestream stream = settings.freestream.value_or(Freestream{});
    const Vec3 drift{datum.velocity[0], datum.velocity[1], datum.velocity[2]};
    const Vec3 momentum = stream.density * stream.velocity - datum.density * drift;
    const double kinetic =
        (stream.density * dot(stream.velocity, stream.velocity) - datum.density * dot(drift, drift)) / 2;
    return {stream.density - datum.density, momentum.x, momentum.y, momentum.z,
            (stream.pressure - datum.pressure) / (settings.fluid.gamma - 1) + kinetic};
}

}  // namespace bora
