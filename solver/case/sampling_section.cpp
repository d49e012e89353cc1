#include "solver/case/eddy_sections.hpp"

namespace bora {
namespace {

constexpr double most_line_points = 1e5;

Cadence read_cadence(const Table& table, const std::string& prefix, const Case& so_far) {
    Cadence cadence;
    table.exclusive(prefix + "steps", prefix + "interval");
    if (const auto steps = table.optional(prefix + "steps")) cadence.steps = steps->whole_number(1);
    const Table in_time = table.only_if(so_far.time.mode != TimeMode::steady, "a steady run has no time");
    if (const auto interval = in_time.optional(prefix + "interval")) cadence.interval = interval->number(positive);
    return cadence;
}

// Calls read(name, table) for each [KIND.NAME].
template <class Read>
void for_each_named(const Table& root, const std::string& kind, Read read) {
    constexpr std::size_t longest_name = 100;
    const Table tables = root.only_if(root.has(kind), "there are none").table(kind);
    for (const std::string& name : tables.keys()) {
        const auto is_plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
        };
        if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_plain))
            tables.table(name).as_entry().refuse(
                "the name goes into file names, so it must be 1 to 100 letters, digits, '_' and '-'");
        read(name, tables.table(name));
    }
}

}  // namespace

void read_sampling(const Table& root, const Context& context, Case& result) {
    OutputSettings& output = result.output;
    const auto vector = [&](const Table& table, const std::string& key) {
        const auto entry = table.required(key, "give a vector");
        return entry ? entry->vector(context.dimension) : Vec3{};
    };
    for_each_named(root, "slices", [&](const std::string& name, const Table& table) {
        output.slices.push_back({name, table.as_entry().origin(), vector(table, "point"), vector(table, "normal"),
                                 read_cadence(table, "", result)});
        if (!std::isnormal(norm(output.slices.back().normal))) table.complain("'normal' must not be zero");
    });
    for_each_named(root, "lines", [&](const std::string& name, const Table& table) {
        output.lines.push_back({name, table.as_entry().origin(), vector(table, "from"), vector(table, "to"),
                                static_cast<Index>(table.get("points", 101.0).whole_number(2, most_line_points)),
                                read_cadence(table, "", result)});
    });

    const Table table = root.table("output");
    output.snapshots = read_cadence(
        table.only_if(output.volume || output.surface, "'volume' and 'surface' are both false"), "snapshot_", result);
    const bool has_fields = output.volume || !output.slices.empty() || !output.lines.empty();
    for (const Entry& item :
         table.only_if(has_fields, "no volume, slice or line is written").get("fields", Names{}).items()) {
        using enum DerivedField;
        const auto field = item.meaning<DerivedField>(
            {{"vorticity", vorticity}, {"q_criterion", q_criterion}, {"dilatation", dilatation}});
        if (std::ranges::count(output.fields, field) > 0) item.refuse("'" + item.text() + "' comes twice");
        output.fields.push_back(field);
    }
}

}  // namespace bora
