#include "solver/compressible/gas_datum.hpp"

#include <limits>

#include "solver/compressible/initial_gas.hpp"
#include "solver/flow/datum.hpp"

namespace bora {
namespace {

constexpr double thinnest_share = 0.1;  // gas far thinner than the datum would lose digits

// The least density and the least pressure at the start.
std::pair<double, double> thinnest_gas(const Domain& domain, const Case& settings, const Checkpoint* saved) {
    double density = std::numeric_limits<double>::max(), pressure = density;
    const auto scan = [&](const std::vector<double>& rows, std::size_t columns) {
        for (std::size_t i = 0; i < rows.size(); i += columns) {
            density = std::min(density, rows[i]);
            pressure = std::min(pressure, rows[i + 4]);
        }
    };
    if (saved != nullptr) {
        scan(saved->array("state", kernels::STATE_VALUES), kernels::STATE_VALUES);
    } else {
        for (const Subdomain& subdomain : domain.subdomains()) scan(initial_gas(subdomain, settings), 5);
    }
    return {domain.world().min(density), domain.world().min(pressure)};
}

// Cells are turned with their departures, so no mirror or rotation may change the datum's velocity.
bool is_kept_by_turns(const Domain& domain, Vec3 velocity) {
    const auto keeps = [&](const Turn& turn) { return norm(turn(velocity) - velocity) <= 1e-9 * norm(velocity); };
    const auto mirror_keeps = [&](const MirrorPlane& plane) { return keeps(plane.reflection().turn); };
    const auto link_keeps = [&](const MeshBoundary& boundary) {
        return !boundary.periodic || keeps(boundary.periodic->from_partner.turn);
    };
    return std::ranges::all_of(domain.needs().mirrors, mirror_keeps) &&
           std::ranges::all_of(domain.mesh().boundaries, link_keeps);
}

}  // namespace

kernels::Datum choose_gas_datum(const Domain& domain, const Case& settings, const Checkpoint* saved) {
    if (!domain.is_single()) return {};
    kernels::Datum datum = saved != nullptr ? datum_in(*saved) : kernels::Datum{};
    if (datum.density == 0) {
        const auto [density, pressure] = thinnest_gas(domain, settings, saved);
        const auto& stream = settings.freestream;
        datum = {.density = density, .pressure = pressure};
        if (stream && density > thinnest_share * stream->density && pressure > thinnest_share * stream->pressure)
            datum = {stream->density, {stream->velocity.x, stream->velocity.y, stream->velocity.z}, stream->pressure};
    }
    if (!is_kept_by_turns(domain, {datum.velocity[0], datum.velocity[1], datum.velocity[2]}))
        std::ranges::fill(datum.velocity, 0);
    datum.temperature = datum.pressure / (settings.fluid.gas_constant * datum.density);
    return datum;
}

}  // namespace bora
