#include "solver/case/eddy_sections.hpp"

#include <fstream>
#include <sstream>

namespace bora {
namespace {

using SpectrumTable = std::vector<std::pair<double, double>>;

constexpr const char* no_time = "a steady run has no time";

// The table, if the key is there. If not, it stays out of the document.
Table optional_table(const Table& parent, const std::string& key) {
    return parent.only_if(parent.has(key), "there is no such table").table(key);
}

SpectrumTable read_spectrum_file(const Entry& entry, const std::filesystem::path& path) {
    std::ifstream file(path);
    if (!file || !is_regular_file(path)) entry.refuse("cannot read " + path.string());
    SpectrumTable table;
    int number = 0;
    for (std::string line; std::getline(file, line);) {
        ++number;
        if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        std::istringstream cells(line);
        double wavenumber = 0;
        double energy = 0;
        char comma = 0;
        if (!(cells >> comma) || comma == '#') continue;
        const bool has_wavenumber = static_cast<bool>(cells.unget() >> wavenumber);
        if (!has_wavenumber && table.empty()) continue;  // a heading
        const bool has_comma = cells >> comma && comma == ',';
        if (has_comma && ((cells >> std::ws).eof() || cells.peek() == ',')) continue;  // no value at this wavenumber
        if (!has_comma || !(cells >> energy)) entry.refuse(fmt::format("{}:{}: expected k, E", path.string(), number));
        table.emplace_back(wavenumber, energy);
    }
    return table;
}

void read_spectrum(const Entry& entry, const std::filesystem::path& case_folder, InitialTurbulence& turbulence) {
    SpectrumTable& table = turbulence.table;
    if (entry.is_text()) {
        table = read_spectrum_file(entry, turbulence.file.emplace(entry.path(case_folder)));
    } else {
        for (const Entry& row : entry.items()) {
            const std::vector<Entry> pair = row.items();
            if (pair.size() != 2) row.refuse("expected pairs [k, E]");
            table.emplace_back(pair[0].number(), pair[1].number());
        }
    }
    if (table.size() < 2) entry.refuse("needs at least two rows of k and E");
    for (double before = 0; const auto& [wavenumber, energy] : table) {
        if (!(wavenumber > before))
            entry.refuse(fmt::format("k must rise from above 0, but {} follows {}", wavenumber, before));
        if (energy < 0) entry.refuse(fmt::format("E must be at least 0, but is {} at k = {}", energy, wavenumber));
        before = wavenumber;
    }
}

}  // namespace

std::optional<InitialTurbulence> read_initial_turbulence(const Table& initial,
                                                         const std::filesystem::path& case_folder) {
    const Table table = optional_table(initial, "turbulence");
    InitialTurbulence turbulence{.origin = table.as_entry().origin()};
    if (const auto spectrum = table.optional("spectrum")) read_spectrum(*spectrum, case_folder, turbulence);
    const Table model = table.only_if(!table.has("spectrum"), "a spectrum is given");
    const char* advice = "give 'rms' and 'length', or a 'spectrum'";
    if (const auto rms = model.required("rms", advice)) turbulence.rms = rms->number(positive);
    if (const auto length = model.required("length", advice)) turbulence.length = length->number(positive);
    if (const auto limit = table.optional("largest_wavenumber"))
        turbulence.largest_wavenumber = limit->number(positive);
    if (const auto envelope = table.optional("envelope")) turbulence.envelope = envelope->formula("xyz");
    turbulence.seed = table.get("seed", 1.0).whole_number(0);
    return initial.has("turbulence") ? std::optional(turbulence) : std::nullopt;
}

std::optional<InletTurbulence> read_inlet_turbulence(const Table& inlet, int dimension) {
    const Table table = optional_table(inlet, "turbulence");
    InletTurbulence turbulence{.origin = table.as_entry().origin()};
    const auto stresses = table.required("stresses", "give [xx, yy, zz], or [xx, yy, zz, xy, yz, xz]");
    if (stresses) {
        const std::vector<Entry> items = stresses->items();
        if (items.size() != 3 && items.size() != 6)
            stresses->refuse("expected [xx, yy, zz], or [xx, yy, zz, xy, yz, xz]");
        for (std::size_t i = 0; i < items.size(); ++i) {
            turbulence.stresses[i] = items[i].formula("xyz", i < 3 ? Limits{.low = 0} : Limits{});
            if (dimension == 2 && (i == 2 || i > 3) && !items[i].is_zero())
                stresses->refuse("the mesh is 2D, so zz, yz and xz must be 0");
        }
    }
    if (const auto length = table.required("length", "give the integral length of the eddies"))
        turbulence.length = length->formula("xyz", positive);
    if (const auto velocity = table.optional("convection_velocity"))
        turbulence.convection = velocity->vector(dimension);
    turbulence.seed = table.get("seed", 1.0).whole_number(0);
    return stresses ? std::optional(turbulence) : std::nullopt;
}

std::optional<FlowRate> read_flow_rate(const Table& root, const Context& context, const Case& so_far) {
    const auto entry = optional_table(root, "flow_rate").required("bulk_velocity", "give a vector");
    if (!entry) return {};
    const Vec3 velocity = entry->vector(context.dimension);
    if (!std::isnormal(norm(velocity))) entry->refuse("must not be zero, since it also gives the force's direction");
    if (so_far.time.mode == TimeMode::steady && !so_far.sources.empty())
        entry->refuse("a steady run cannot hold a flow rate together with a [[source]]");
    return FlowRate{velocity, entry->origin()};
}

std::optional<StatisticsSettings> read_statistics(const Table& root, const Context& context, const Case& so_far) {
    const Table table = optional_table(root.only_if(so_far.time.mode != TimeMode::steady, no_time), "statistics");
    StatisticsSettings statistics{.start = table.get("start", 0.0).number({.low = 0})};
    std::vector<int>& axes = statistics.homogeneous_axes;
    for (const Entry& item : table.get("homogeneous", Names{}).items()) {
        const int axis = item.meaning<int>({{"x", 0}, {"y", 1}, {"z", 2}});
        if (axis == 2 && context.dimension == 2) item.refuse("the mesh is 2D, and has no 'z'");
        if (std::ranges::count(axes, axis) > 0) item.refuse("'" + item.text() + "' comes twice");
        axes.push_back(axis);
    }
    std::ranges::sort(axes);
    const Table profile = table.only_if(!axes.empty(), "no direction is homogeneous")
                              .only_if(count_of(axes) != context.dimension, "every direction is homogeneous");
    if (const auto bins = profile.optional("bins")) statistics.bins = bins->whole_number(1, 2000);
    return root.has("statistics") ? std::optional(statistics) : std::nullopt;
}

}  // namespace bora
