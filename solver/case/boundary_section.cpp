#include <fnmatch.h>

#include <cmath>

#include "solver/case/eddy_sections.hpp"
#include "solver/case/toml_text.hpp"
#include "support/suggest.hpp"

namespace bora {
namespace {

constexpr const char* catch_all = "*";

class ConditionReader {
public:
    ConditionReader(const Case& so_far, int dimension)
        : stream_(so_far.freestream),
          fluid_(so_far.fluid),
          ambient_(stream_.value_or(
              Freestream{.temperature = fluid_.incompressible.value_or(Incompressible{}).ambient_temperature})),
          dimension_(dimension),
          variables_(so_far.time.mode == TimeMode::steady ? "xyz" : "xyzt") {}

    [[nodiscard]] Boundary read(const Table& table) const {
        using enum BoundaryType;
        const auto type = table.required(
            "type", "choose 'wall', 'slip', 'symmetry', 'farfield', 'nonreflecting', 'inlet' or 'outlet'");
        Boundary boundary;
        if (type) {
            boundary.type = type->meaning<BoundaryType>({{"wall", wall},
                                                         {"slip", slip},
                                                         {"symmetry", symmetry},
                                                         {"farfield", farfield},
                                                         {"inlet", inlet},
                                                         {"outlet", outlet},
                                                         {"nonreflecting", nonreflecting}});
        }
        if (fluid_.incompressible && boundary.type == nonreflecting)
            type->refuse("an incompressible flow has no sound to let out; choose 'farfield' or 'outlet'");
        if (fluid_.incompressible && boundary.type == wall && !fluid_.viscosity)
            type->refuse("there is no viscosity to hold the flow at a 'wall'; did you mean 'slip'?");
        if (boundary.type == wall && !fluid_.viscosity) {
            type->refuse("the Euler equations have no viscosity to hold the flow at a 'wall'; did you mean 'slip'?");
        }
        if (boundary.type == farfield && !stream_) table.complain("a 'farfield' needs a [freestream]");
        if (boundary.type == nonreflecting && !stream_) table.complain("'nonreflecting' needs a [freestream]");

        const std::string reason = type ? "the type is '" + type->text() + "'" : "there is no type";
        const auto keys_of = [&](BoundaryType owner) { return table.only_if(boundary.type == owner, reason); };
        const Boundary as_wall = read_wall(keys_of(wall));
        const Boundary as_inlet = read_inlet(keys_of(inlet));
        const Boundary as_outlet = read_outlet(keys_of(outlet));
        Boundary as_nonreflecting = read_nonreflecting(keys_of(nonreflecting));
        if (boundary.type == nonreflecting) return as_nonreflecting;
        for (const Boundary& candidate : {as_wall, as_inlet, as_outlet}) {
            if (candidate.type == boundary.type) return candidate;
        }
        return boundary;
    }

private:
    [[nodiscard]] Boundary read_wall(const Table& table) const {
        Boundary wall{BoundaryType::wall};
        wall.velocity = table.get("velocity", entries_of({}, dimension_)).vector_formula(variables_, dimension_);
        table.exclusive("temperature", "heat_flux");
        if (const auto given = table.optional("temperature"))
            wall.temperature = given->formula(variables_, level_limits(fluid_));
        const Entry heat_flux = table.only_if(!wall.temperature, "the wall has a temperature").get("heat_flux", 0.0);
        if (!wall.temperature) wall.heat_flux = heat_flux.formula(variables_);
        return wall;
    }

    [[nodiscard]] Boundary read_inlet(const Table& table) const {
        Boundary inlet{BoundaryType::inlet};
        if (const auto given = table.optional("velocity"))
            inlet.velocity = given->vector_formula(variables_, dimension_);
        if (fluid_.incompressible && !inlet.velocity)
            table.complain("an incompressible 'inlet' needs a 'velocity'; a boundary with a pressure is an 'outlet'");
        const Freestream& stream = ambient_;
        const Table by_velocity =
            table.only_if(inlet.velocity.has_value(), "an inlet without 'velocity' takes 'total_temperature'");
        const auto temperature = stream_quantity(by_velocity, "temperature", stream.temperature);
        inlet.turbulence = read_inlet_turbulence(table.only_if(inlet.velocity.has_value(), "the inlet has no velocity")
                                                     .only_if(variables_ != "xyz", "a steady run has no time"),
                                                 dimension_);

        const Table by_totals =
            table.only_if(!inlet.velocity, "the inlet has a velocity").only_if(!fluid_.incompressible, no_gas);
        const double heating = 1 + (fluid_.gamma - 1) / 2 * stream.mach * stream.mach;
        const double compression = std::pow(heating, fluid_.gamma / (fluid_.gamma - 1));
        const auto total_pressure = stream_quantity(by_totals, "total_pressure", compression * stream.pressure);
        const auto total_temperature = stream_quantity(by_totals, "total_temperature", heating * stream.temperature);
        if (const auto direction = by_totals.optional("direction")) {
            inlet.direction = direction->vector_formula(variables_, dimension_);
            if (std::ranges::all_of(direction->items(), &Entry::is_zero)) direction->refuse("must not be zero");
        }
        if (inlet.velocity) {
            inlet.temperature = temperature;
        } else {
            inlet.total_pressure = total_pressure;
            inlet.total_temperature = total_temperature;
        }
        return inlet;
    }

    [[nodiscard]] Boundary read_outlet(const Table& table) const {
        return {.type = BoundaryType::outlet, .pressure = stream_quantity(table, "pressure", ambient_.pressure)};
    }

    // No sound has to leave a steady flow, and none can return against a supersonic one.
    [[nodiscard]] Boundary read_nonreflecting(const Table& whole) const {
        const Freestream stream = stream_.value_or(Freestream{.pressure = 1, .temperature = 1});
        const bool is_far_field = variables_ == "xyz" || stream.mach >= 1;
        const Table table = whole.only_if(!is_far_field, "in a steady or supersonic flow this type is a 'farfield'");
        if (fluid_.incompressible) return {};
        Boundary boundary{BoundaryType::nonreflecting};
        boundary.velocity =
            table.get("velocity", entries_of(stream.velocity, dimension_)).vector_formula("xyz", dimension_);
        boundary.temperature = table.get("temperature", stream.temperature).formula("xyz", positive);
        boundary.pressure = table.get("pressure", stream.pressure).formula("xyz", positive);
        if (const auto center = table.optional("center")) boundary.radiation.center = center->vector(dimension_);
        if (const auto waves = table.optional("waves")) {
            boundary.radiation.dimensions = waves->meaning<int>({{"plane", 1}, {"cylindrical", 2}, {"spherical", 3}});
            if (boundary.radiation.dimensions == 3 && dimension_ == 2)
                waves->refuse("a 2D mesh has no spherical waves");
        }
        return is_far_field ? Boundary{BoundaryType::farfield} : boundary;
    }

    // A pressure or temperature, which a gas requires unless there is a free stream to take it from.
    [[nodiscard]] Formula stream_quantity(const Table& table, const std::string& key, double of_stream) const {
        const auto entry = stream_ || fluid_.incompressible ? table.get(key, of_stream)
                                                            : table.required(key, "give it, or a [freestream]");
        return entry ? entry->formula(variables_, level_limits(fluid_)) : Formula();
    }

    std::optional<Freestream> stream_;
    Fluid fluid_;
    Freestream ambient_;
    int dimension_;
    std::string_view variables_;
};

bool contains(const Names& names, const std::string& name) { return std::ranges::count(names, name) > 0; }

std::string mesh_has(const Names& names) { return "the mesh's boundaries are " + quoted_list(names); }

// A table that bears a boundary's exact name is no glob, whatever characters the name has.
bool matches(const std::string& table, const std::string& boundary, const Names& mesh_names) {
    return table == boundary || (fnmatch(table.c_str(), boundary.c_str(), 0) == 0 && !contains(mesh_names, table));
}

void require_a_match(const Table& tables, const std::string& key, const Context& context) {
    const Names& names = *context.boundary_names;
    const Entry table = tables.table(key).as_entry();
    if (contains(context.periodic_names, key)) table.refuse("a periodic boundary takes no table");
    if (contains(names, key)) return;
    if (std::ranges::none_of(names, [&](const std::string& name) { return matches(key, name, names); })) {
        table.refuse(fmt::format("matches no boundary; {}{}", mesh_has(names), did_you_mean(key, names)));
    }
}

std::string governing_key(const Table& tables, const std::string& boundary, const Names& mesh_names) {
    if (tables.has(boundary)) return boundary;
    Names globs = tables.keys();
    std::erase_if(globs, [&](const std::string& key) { return !matches(key, boundary, mesh_names); });
    if (globs.size() > 1) std::erase(globs, catch_all);
    const std::string header = fmt::format("[{}]", dotted("boundary", boundary));
    if (globs.empty()) {
        tables.as_entry().refuse(
            fmt::format("'{}' has no condition: add {} with a type, or a pair in mesh.periodic; {}", boundary, header,
                        mesh_has(mesh_names)));
    }
    if (globs.size() > 1) {
        tables.table(globs[1]).as_entry().refuse(fmt::format("'{}' is ambiguous, since it matches {}; add {}", boundary,
                                                             quoted_list(globs, " and "), header));
    }
    return globs.front();
}

}  // namespace

Index find_boundary(const Names& boundary_names, const std::string& name, const Entry& culprit) {
    const auto found = std::ranges::find(boundary_names, name);
    if (found == boundary_names.end()) {
        culprit.refuse(fmt::format("there is no boundary '{}'; {}{}", name, mesh_has(boundary_names),
                                   did_you_mean(name, boundary_names)));
    }
    return static_cast<Index>(found - boundary_names.begin());
}

std::vector<Boundary> read_boundaries(const Table& root, const Context& context, const Case& so_far) {
    const Table tables = root.table("boundary");
    const Names keys = tables.keys();
    const ConditionReader reader(so_far, context.dimension);
    std::vector<Boundary> by_table;
    for (const std::string& key : keys) by_table.push_back(reader.read(tables.table(key)));
    if (!context.boundary_names) return by_table;

    const Names& names = *context.boundary_names;
    for (const std::string& key : keys) require_a_match(tables, key, context);
    std::vector<Boundary> boundaries(names.size());
    Names idle_keys = keys;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (contains(context.periodic_names, names[i])) continue;
        const std::string key = governing_key(tables, names[i], names);
        boundaries[i] = by_table[std::ranges::find(keys, key) - keys.begin()];
        std::erase(idle_keys, key);
    }
    if (!idle_keys.empty()) {
        tables.table(idle_keys.front())
            .as_entry()
            .refuse("has no effect, since each boundary that it matches is periodic or has another table; " +
                    mesh_has(names));
    }
    return boundaries;
}

}  // namespace bora
