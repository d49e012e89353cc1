#include "solver/case/acoustics.hpp"
#include "solver/case/sections.hpp"

namespace bora {
namespace {

constexpr const char* surface_shapes =
    "give 'lower' and 'upper' for a box, 'from', 'to' and 'radius' for a cylinder or cone, or 'center' and 'radius' "
    "for a sphere";

void read_shape(const Table& table, int dimension, NoiseSurface& surface) {
    const bool is_cone = table.has("from") || table.has("to");
    const bool is_sphere = !is_cone && table.has("center");
    const auto point = [&](const char* key, bool applies) {
        const auto entry = table.only_if(applies, "the surface has another shape").required(key, surface_shapes);
        return entry ? entry->vector(dimension) : Vec3{};
    };
    const Vec3 lower = point("lower", !is_cone && !is_sphere), upper = point("upper", !is_cone && !is_sphere);
    const Vec3 from = point("from", is_cone), to = point("to", is_cone), center = point("center", is_sphere);
    const auto radius = table.only_if(is_cone || is_sphere, "the surface is a box").required("radius", surface_shapes);
    if (!radius) {
        if (!(lower.x < upper.x && lower.y < upper.y && (dimension != 3 || lower.z < upper.z)))
            table.complain("'upper' must exceed 'lower' in every direction");
        surface.shape = NoiseSurface::Box{lower, upper};
    } else if (is_sphere) {
        surface.shape = NoiseSurface::Sphere{center, radius->number(positive)};
    } else {
        const std::vector<Entry> radii = radius->is_list() ? radius->items() : std::vector{*radius, *radius};
        if (radii.size() != 2) radius->refuse("expected a number, or the two radii at 'from' and 'to'");
        if (from == to) table.complain("'from' and 'to' must differ");
        surface.shape = NoiseSurface::Cone{from, to, radii[0].number({.low = 0}), radii[1].number({.low = 0})};
    }
}

std::vector<int> read_mirrors(const Table& table, const Context& context, const Case& so_far) {
    Names symmetric;
    for (std::size_t i = 0; context.boundary_names && i < so_far.boundaries.size(); ++i) {
        if (so_far.boundaries[i].type == BoundaryType::symmetry) symmetric.push_back((*context.boundary_names)[i]);
    }
    std::vector<int> mirrors;
    for (const Entry& item : table.get("mirrors", symmetric).items()) {
        const std::string& name = item.text();
        if (!context.boundary_names) continue;
        const BoundaryType type =
            so_far.boundaries[mirrors.emplace_back(find_boundary(*context.boundary_names, name, item))].type;
        if (type != BoundaryType::symmetry && type != BoundaryType::wall && type != BoundaryType::slip)
            item.refuse(
                fmt::format("'{}' is no mirror for sound: that takes a flat 'wall', 'slip' or 'symmetry'", name));
    }
    return mirrors;
}

std::optional<NoiseSurface> read_surface(const Table& acoustics, const Context& context, const Case& so_far) {
    const auto given = acoustics.optional("surface");
    const Table table = acoustics.only_if(given.has_value(), "there is no acoustics.surface");
    NoiseSurface surface;
    if (given && given->is_list()) {
        Names names;
        for (const Entry& item : given->items()) names.push_back(item.text());
        if (names.empty()) given->refuse("must name at least one boundary");
        surface.shape = names;
    } else if (given) {
        given->require_kind(Value::Kind::table,
                            "a list of boundaries, or a shape such as { lower = [...], upper = [...] }");
        read_shape(table.table("surface"), context.dimension, surface);
    }
    const Table caps = table.only_if(table.has("end_caps"), "there are no end caps").table("end_caps");
    if (const auto length = caps.required("length", "give the distance from the first cap to the last")) {
        surface.cap_length = length->number(positive);
        surface.cap_count = static_cast<int>(caps.get("count", 10.0).whole_number(2, 1000));
    } else {
        std::ignore = caps.optional("count");
    }
    surface.mirrors = read_mirrors(table, context, so_far);
    surface.may_be_open = table.get("open", surface.may_be_open).flag();
    if (const auto span = table.optional("span")) surface.span = span->number(positive);
    if (const auto interval = table.optional("interval")) surface.interval = interval->number(positive);
    surface.is_saved = table.get("save", surface.is_saved).flag();
    if (!given) return {};

    surface.origin = given->origin();
    if (so_far.fluid.incompressible) given->refuse("needs a gas: an incompressible flow carries no sound");
    if (!so_far.freestream) given->refuse("needs a [freestream] for the sound to travel in; its mach may be 0");
    if (so_far.freestream->mach >= 1) given->refuse("needs a subsonic free stream");
    return surface;
}

}  // namespace

std::shared_ptr<const Acoustics> read_acoustics(const Table& root, const Context& context, const Case& so_far) {
    const bool is_given = root.has("acoustics");
    const Table table = root.only_if(is_given, "there is no [acoustics]").table("acoustics");
    if (is_given && so_far.time.mode == TimeMode::steady) table.as_entry().refuse("a steady flow makes no sound");
    Acoustics acoustics;
    acoustics.surface = read_surface(table, context, so_far);
    acoustics.listening = read_listening(table, context.dimension, acoustics.surface.has_value());
    if (!acoustics.surface && so_far.probes.empty())
        table.complain("needs a 'surface', or [probes] to take spectra of");
    if (acoustics.surface && !acoustics.surface->is_saved && acoustics.listening.observers.empty())
        table.complain("nobody hears the surface; add [acoustics.observers], or 'save = true' for bora noise");
    return is_given ? std::make_shared<const Acoustics>(std::move(acoustics)) : nullptr;
}

std::optional<Sponge> read_sponge(const Table& root, const Case& so_far) {
    const bool is_given = root.has("sponge");
    const Table table = root.only_if(is_given, "there is no [sponge]").table("sponge");
    if (!so_far.freestream) table.complain("needs a [freestream] to relax to");
    const auto strength = table.required("strength", "give the rate of relaxation as a formula in x, y and z");
    if (!strength) return {};
    return Sponge{strength->formula("xyz", {.low = 0}), strength->origin()};
}

}  // namespace bora
