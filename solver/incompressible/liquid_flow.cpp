#include "solver/incompressible/liquid_flow.hpp"

#include <limits>

#include "solver/compressible/model.hpp"

namespace bora {
namespace {

std::vector<HaloPlan> plans_of(const Domain& domain) {
    std::vector<HaloPlan> plans;
    for (const Subdomain& subdomain : domain.subdomains()) plans.push_back(subdomain.halo);
    return plans;
}

// A temperature that is uniform for good needs no diffusion, whose speed would shorten the steps.
bool has_heat(const Case& settings) {
    const std::optional<double> start = settings.initial.temperature->constant();
    const auto changes_it = [&](const Boundary& boundary) {
        return (boundary.temperature && boundary.temperature->constant() != start) ||
               (boundary.heat_flux && boundary.heat_flux->constant() != 0.0) ||
               (boundary.type == BoundaryType::farfield && settings.freestream->temperature != start);
    };
    return !start || settings.initial.checkpoint || std::ranges::any_of(settings.boundaries, changes_it) ||
           std::ranges::any_of(settings.sources, [](const Source& source) { return source.heat.constant() != 0.0; });
}

// Only differences of pressure and of temperature count, so any level near the flow's own will do.
kernels::Datum choose_liquid_datum(const Domain& domain, const Case& settings) {
    if (!domain.is_single()) return {};
    const auto level_of = [&](const Formula& formula) {
        double least = std::numeric_limits<double>::max();
        for (const Subdomain& subdomain : domain.subdomains()) {
            for (const double value : formula.evaluate(subdomain.centers, 0)) least = std::min(least, value);
        }
        return domain.world().min(least);
    };
    kernels::Datum datum{.pressure = level_of(settings.initial.pressure),
                         .temperature = level_of(*settings.initial.temperature)};
    for (const Boundary& boundary : settings.boundaries) {  // the case's [initial] may be only its defaults
        if (boundary.pressure) datum.pressure = boundary.pressure->constant().value_or(datum.pressure);
        if (boundary.temperature) datum.temperature = boundary.temperature->constant().value_or(datum.temperature);
    }
    return datum;
}

kernels::Liquid make_liquid(const Case& settings, const kernels::Datum& datum) {
    const Incompressible& fluid = *settings.fluid.incompressible;
    const double viscosity = settings.fluid.viscosity.value_or(Viscosity{}).factor / fluid.density;
    const Vec3 lift = -fluid.expansion * fluid.gravity;
    const bool conducts = has_heat(settings);
    return {.density = fluid.density,
            .specific_heat = fluid.specific_heat,
            .viscosity = viscosity,
            .diffusivity = conducts ? viscosity / settings.fluid.prandtl : 0,
            .eddy_diffusivity_ratio = conducts ? 1 / turbulent_prandtl : 0,
            .lift = {lift.x, lift.y, lift.z},
            .lift_size = norm(lift),
            .reference_temperature = fluid.reference_temperature - datum.temperature,
            .datum_temperature = datum.temperature,
            .turbulence = static_cast<int>(settings.turbulence.model),
            .is_buoyant = norm(lift) > 0 ? 1 : 0,
            .has_sources = settings.sources.empty() ? 0 : 1};
}

// The stress on such a wall depends on the gradient along it.
bool turns_or_stretches(const Boundary& boundary) {
    return boundary.type == BoundaryType::wall && std::ranges::any_of(*boundary.velocity, &Formula::varies_in_space);
}

// A far field is an inlet where the stream enters, and holds the stream's pressure elsewhere.
bool holds_pressure(const Case& settings, const Subdomain::BoundaryFace& face) {
    const BoundaryType type = settings.boundaries[face.boundary].type;
    if (type != BoundaryType::farfield) return type == BoundaryType::outlet;
    const Vec3 stream = settings.freestream->velocity;
    return dot(stream, unit(face.geometry.area)) >= -1e-9 * norm(stream);
}

}  // namespace

LiquidFlow::LiquidFlow(const Domain& cells, const Case& given, Timeline& timeline)
    : domain(cells),
      settings(given),
      crew{cells.world(), cells.devices(), timeline},
      datum(choose_liquid_datum(cells, given)),
      liquid(make_liquid(given, datum)),
      motion_exchange_(crew.world, timeline, crew.devices, plans_of(cells), kernels::MOTION_RECORD,
                       kernels::MOTION_RECORD),
      scalar_exchange_(crew.world, timeline, crew.devices, plans_of(cells), 1, 1) {
    std::vector<std::vector<double>> stiffenings;
    for (const Subdomain& subdomain : domain.subdomains()) stiffenings.push_back(find_stiffenings(subdomain));
    stiffenings = spread(std::move(stiffenings));
    auto eddies = make_inlet_eddies(domain, settings);
    for (const Subdomain& subdomain : domain.subdomains()) {
        const auto is_open = [&](const Subdomain::BoundaryFace& face) { return holds_pressure(settings, face); };
        Part& part = parts.emplace_back(
            Part{subdomain,
                 {subdomain, stiffenings[parts.size()], {liquid.lift[0], liquid.lift[1], liquid.lift[2]}, is_open},
                 {subdomain, settings, datum},
                 {subdomain, settings}});
        part.givens.add_eddies(std::move(eddies[parts.size() - 1]));
        part.has_asides = part.couplings.asides.size() > 0 && liquid.viscosity > 0;
        part.has_slopes = part.couplings.skews.size() > 0 || part.has_asides || part.couplings.has_skewed_rim ||
                          liquid.turbulence != kernels::turbulence_none ||
                          std::ranges::any_of(settings.boundaries, turns_or_stretches);
        const std::size_t slots = subdomain.cells.slot_count();
        Device& device = subdomain.device;
        for (Vector* array : {&motions, &earlier_motions, &predicted})
            array->emplace_back(device, slots * kernels::MOTION_RECORD);
        slopes.emplace_back(device, part.has_slopes ? slots * kernels::SLOPE_RECORD : 0);
        flows.emplace_back(device, part.couplings.conductances.size());
        missed_flows.emplace_back(device, part.has_asides ? part.couplings.conductances.size() : 0);
        rim_flows.emplace_back(device, subdomain.boundary_faces.size());
        rim_records.emplace_back(device, (subdomain.boundary_faces.size() + 1) * kernels::RIM_RECORD);
    }
}

Vector LiquidFlow::make_array(const std::function<std::size_t(const Subdomain&)>& size) const {
    Vector array;
    for (const Subdomain& subdomain : domain.subdomains()) array.emplace_back(subdomain.device, size(subdomain));
    return array;
}

std::vector<VectorSpace::Size> LiquidFlow::sizes() const {
    std::vector<VectorSpace::Size> all;
    for (const Subdomain& subdomain : domain.subdomains())
        all.push_back({subdomain.cells.own().end, subdomain.cells.slot_count() - subdomain.cells.own().end});
    return all;
}

kernels::Liquid LiquidFlow::liquid_of(std::size_t part) const {
    kernels::Liquid own = liquid;
    own.is_skewed = parts[part].couplings.skews.size() > 0 ? 1 : 0;
    own.has_asides = parts[part].has_asides ? 1 : 0;
    own.has_slopes = parts[part].has_slopes ? 1 : 0;
    return own;
}

void LiquidFlow::overlap(Carried carried, const Vector& array,
                         const std::function<void(std::size_t, IndexRange)>& work) {
    const auto on = [&](IndexRange CellRanges::*images, IndexRange CellRanges::*cells) {
        return [&, images, cells](std::size_t i, Device& /*device*/) {
            const CellRanges& ranges = domain.subdomains()[i].cells;
            turn(carried == Carried::motions ? Kernel::turn_motions : Kernel::turn_pressures, i, ranges.*images, array);
            work(i, ranges.*cells);
        };
    };
    crew.overlap(carried == Carried::motions ? motion_exchange_ : scalar_exchange_, array,
                 on(&CellRanges::own_images, &CellRanges::inner), on(&CellRanges::halo_images, &CellRanges::interface));
}

std::vector<std::vector<double>> LiquidFlow::spread(std::vector<std::vector<double>> values) {
    Vector array;
    for (const Subdomain& subdomain : domain.subdomains()) {
        values[array.size()].resize(subdomain.cells.slot_count());
        array.emplace_back(subdomain.device, values[array.size()]);
    }
    crew.world.agree();
    overlap(Carried::scalars, array, [](std::size_t, IndexRange) {});
    for (std::size_t i = 0; i < values.size(); ++i) std::ranges::copy(array[i].read(), values[i].begin());
    return values;
}

void LiquidFlow::turn(Kernel kernel, std::size_t part, IndexRange images, const Vector& array) const {
    const Subdomain& own = domain.subdomains()[part];
    own.device.launch(kernel, images, own.cells.images_start(), own.image_sources, own.image_turns, array[part]);
}

}  // namespace bora
