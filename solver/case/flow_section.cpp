#include <cmath>
#include <numbers>

#include "solver/case/eddy_sections.hpp"

namespace bora {
namespace {

constexpr double standard_pressure = 101325;
constexpr double standard_temperature = 288.15;
constexpr Vec3 x_axis{1, 0, 0};

constexpr const char* inviscid = "the Euler equations have no viscosity";
constexpr const char* no_stream = "there is no moving free stream";

Viscosity sutherland_air() {
    constexpr double viscosity = 1.716e-5, temperature = 273.15, constant = 110.4;
    return {viscosity / Viscosity{1, constant}.at(temperature), constant};
}

std::string read_equations(const Table& flow) {
    const auto equations = flow.required("equations", "choose 'euler', 'navier-stokes' or 'incompressible'");
    return equations ? equations->choice({"euler", "navier-stokes", "incompressible"}) : "navier-stokes";
}

Fluid read_gas(const Table& table) {
    Fluid fluid;
    fluid.gamma = table.get("gamma", fluid.gamma).number(above(1));
    fluid.gas_constant = table.get("gas_constant", fluid.gas_constant).number(positive);
    return fluid;
}

Vec3 read_lift_axis(const Table& reference, int dimension) {
    const Entry entry = reference.get("lift_axis", dimension == 2 ? "y" : "z");
    const Vec3 axis = entry.meaning<Vec3>({{"y", {0, 1, 0}}, {"z", {0, 0, 1}}});
    if (dimension == 2 && axis.z != 0) entry.refuse("the mesh is 2D, so lift is along 'y'");
    return axis;
}

// `pace` is a gas's Mach number, and otherwise the speed.
Freestream read_freestream(const Table& table, const Fluid& fluid, double pace, Vec3 lift_axis) {
    const double degrees = table.only_if(pace > 0, no_stream).get("angle_of_attack", 0.0).number({-180, 180});
    const double angle = degrees * std::numbers::pi / 180;
    const Vec3 direction = std::cos(angle) * x_axis + std::sin(angle) * lift_axis;
    if (const auto& liquid = fluid.incompressible) {
        return {.density = liquid->density,
                .pressure = table.get("pressure", 0.0).number(),
                .temperature = table.get("temperature", liquid->ambient_temperature).number(),
                .velocity = pace * direction};
    }
    Freestream stream{.mach = pace};
    stream.pressure = table.get("pressure", standard_pressure).number(positive);
    stream.temperature = table.get("temperature", standard_temperature).number(positive);
    stream.density = stream.pressure / (fluid.gas_constant * stream.temperature);
    const double sound_speed = std::sqrt(fluid.gamma * fluid.gas_constant * stream.temperature);
    if (!std::isnormal(stream.density) || !std::isnormal(sound_speed)) {
        table.complain("its density or speed of sound is beyond the range of numbers");
    }
    stream.velocity = pace * sound_speed * direction;
    return stream;
}

Viscosity read_viscosity(const Table& fluid, const Table& freestream, const Table& reference,
                         const Freestream& stream) {
    const Entry law = fluid.get("viscosity", "sutherland");
    const auto reynolds = freestream.optional("reynolds");
    if (!law.is_text()) {
        if (reynolds)
            reynolds->refuse("conflicts with a number for fluid.viscosity; drop one, or write 'constant' there");
        return {law.number(positive)};
    }
    const bool constant = law.choice({"sutherland", "constant"}) == "constant";
    Viscosity viscosity = constant ? Viscosity{} : sutherland_air();
    if (reynolds) {
        const double length = reference.get("length", 1.0).number(positive);
        viscosity.factor = stream.density * norm(stream.velocity) * length / reynolds->number(positive);
        if (!constant) viscosity.factor /= Viscosity{1, viscosity.sutherland_temperature}.at(stream.temperature);
        if (!std::isnormal(viscosity.factor)) reynolds->refuse("gives a viscosity beyond the range of numbers");
    } else if (constant) {
        fluid.complain("viscosity = 'constant' needs freestream.reynolds and a moving stream; or give a number");
    }
    return viscosity;
}

bool carries_forces(const Boundary& boundary) {
    return boundary.type == BoundaryType::wall || boundary.type == BoundaryType::slip;
}

std::vector<Index> read_force_boundaries(const Table& table, const Context& context,
                                         const std::vector<Boundary>& boundaries) {
    const Names names = context.boundary_names.value_or(Names{});
    Names walls;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (carries_forces(boundaries[i])) walls.push_back(names[i]);
    }
    if (const auto given = table.optional("boundaries"); given && given->items().empty()) given->refuse("is empty");
    std::vector<Index> positions;
    for (const Entry& item : table.get("boundaries", walls).items()) {
        const std::string& name = item.text();
        if (!context.boundary_names) continue;
        const Index position = find_boundary(names, name, item);
        if (boundaries[position].type == BoundaryType::periodic) item.refuse("'" + name + "' is periodic");
        if (std::ranges::count(positions, position) > 0) item.refuse("'" + name + "' comes twice");
        positions.push_back(position);
    }
    return positions;
}

}  // namespace

Vec3 read_flow(const Table& root, const Context& context, Case& result) {
    const std::string equations = read_equations(root.table("flow"));
    const bool viscous = equations != "euler", is_gas = equations != "incompressible";
    const Table fluid = root.table("fluid");
    result.fluid = read_gas(fluid.only_if(is_gas, no_gas));
    const Incompressible liquid = read_incompressible_fluid(root, fluid, context.dimension, !is_gas);
    if (!is_gas) result.fluid.incompressible = liquid;
    result.fluid.prandtl = fluid.only_if(viscous, inviscid).get("prandtl", result.fluid.prandtl).number(positive);

    const bool has_stream = root.has("freestream");
    const Table freestream = root.only_if(has_stream, no_stream).table("freestream");
    const double mach =
        freestream.only_if(is_gas, "the flow is incompressible; give its 'speed'").get("mach", 0.0).number({0, 100});
    const double speed = freestream.only_if(!is_gas, "a gas takes 'mach'").get("speed", 0.0).number({.low = 0});
    const double pace = is_gas ? mach : speed;
    const Table reference = root.table("reference").only_if(pace > 0, no_stream);
    const Vec3 lift_axis = read_lift_axis(reference, context.dimension);
    const Freestream stream = read_freestream(freestream, result.fluid, pace, lift_axis);
    if (has_stream) result.freestream = stream;

    const Table moving = freestream.only_if(viscous, inviscid).only_if(pace > 0, no_stream);
    result.fluid.viscosity = is_gas ? read_viscosity(fluid.only_if(viscous, inviscid), moving, reference, stream)
                                    : read_constant_viscosity(fluid, moving, reference, stream);
    if (!viscous) result.fluid.viscosity.reset();
    return lift_axis;
}

InitialState read_initial_state(const Table& root, const std::filesystem::path& case_folder, const Context& context,
                                const Case& so_far) {
    const Table whole = root.table("initial");
    const Table table = whole.only_if(!whole.has("checkpoint"), "the field comes from initial.checkpoint");
    const auto& liquid = so_far.fluid.incompressible;
    const Limits level = level_limits(so_far.fluid);
    const Freestream base = so_far.freestream.value_or(
        liquid ? Freestream{.temperature = liquid->ambient_temperature}
               : Freestream{.pressure = standard_pressure, .temperature = standard_temperature});
    InitialState state;
    if (const auto checkpoint = whole.optional("checkpoint")) state.checkpoint = checkpoint->path(case_folder);
    state.pressure = table.get("pressure", base.pressure).formula("xyzt", level);
    state.velocity =
        table.get("velocity", entries_of(base.velocity, context.dimension)).vector_formula("xyzt", context.dimension);
    state.turbulence = read_initial_turbulence(table, case_folder);
    table.exclusive("density", "temperature");
    if (const auto density = table.only_if(!liquid, "fluid.density sets it").optional("density"))
        state.density = density->formula("xyzt", positive);
    const Entry temperature = table.only_if(!state.density, "density is given").get("temperature", base.temperature);
    if (!state.density) state.temperature = temperature.formula("xyzt", level);
    return state;
}

std::optional<Reference> read_reference(const Table& root, const Context& context, const Case& so_far, Vec3 lift_axis) {
    const Table whole = root.table("reference");
    const bool moving = so_far.freestream && norm(so_far.freestream->velocity) > 0;
    const bool has_surface = whole.has("boundaries") || std::ranges::any_of(so_far.boundaries, carries_forces);
    const Table table =
        whole.only_if(moving, no_stream)
            .only_if(has_surface, "no 'wall' or 'slip' boundary, nor reference.boundaries, gives coefficients");
    Reference reference;
    reference.length = table.get("length", reference.length).number(positive);
    reference.area = table.get("area", reference.area).number(positive);
    reference.moment_center = table.get("moment_center", entries_of({}, context.dimension)).vector(context.dimension);
    reference.boundaries = read_force_boundaries(table, context, so_far.boundaries);
    if (!moving || !has_surface) return std::nullopt;
    reference.drag_direction = unit(so_far.freestream->velocity);
    reference.pitch_axis = cross(lift_axis, x_axis);
    reference.lift_direction = cross(reference.drag_direction, reference.pitch_axis);
    return reference;
}

std::vector<Source> read_sources(const Table& root, const Context& context, const Case& so_far) {
    std::vector<Source> sources;
    for (const Table& table : root.tables("source")) {
        if (!table.has("mass") && !table.has("force") && !table.has("heat")) {
            table.complain("needs 'mass', 'force' or 'heat'");
        }
        const Table unsteady = table.only_if(so_far.time.mode != TimeMode::steady, "a steady run has no time");
        sources.push_back({
            .mass = table.only_if(!so_far.fluid.incompressible, no_gas).get("mass", 0.0).formula("xyz"),
            .force = table.get("force", entries_of({}, context.dimension)).vector_formula("xyz", context.dimension),
            .heat = table.get("heat", 0.0).formula("xyz"),
            .signal = unsteady.get("signal", 1.0).formula("t"),
        });
    }
    return sources;
}

}  // namespace bora
