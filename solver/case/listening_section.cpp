#include <numbers>
#include <set>

#include "solver/case/acoustics.hpp"
#include "solver/case/sections.hpp"
#include "solver/case/toml_text.hpp"

namespace bora {
namespace {

using std::numbers::pi;

constexpr double most_in_a_group = 10000;

void read_arc(const Table& table, const std::string& name, int dimension, std::vector<Observer>& observers) {
    const Vec3 center = table.get("center", entries_of({}, dimension)).vector(dimension);
    const auto radius = table.required("radius", "give the observers' distance from the centre");
    const auto count = static_cast<int>(table.get("count", 36.0).whole_number(1, most_in_a_group));
    const double from = table.get("from", 0.0).number(), to = table.get("to", 360.0).number();
    const Entry given_axis = table.only_if(dimension != 2, "the mesh is 2D").get("axis", entries_of({0, 0, 1}, 3));
    if (norm(given_axis.vector(3)) == 0) given_axis.refuse("must not be zero");
    const Vec3 axis = unit(given_axis.vector(3));
    const Vec3 pointer = std::abs(axis.x) < 0.999 ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
    const Vec3 first = unit(pointer - dot(pointer, axis) * axis);
    const int gaps = std::abs(to - from) == 360 ? count : std::max(count - 1, 1);
    for (int i = 0; radius && i < count; ++i) {
        const double angle = from + (to - from) * i / gaps;
        const Vec3 direction = std::cos(angle * pi / 180) * first + std::sin(angle * pi / 180) * cross(axis, first);
        observers.push_back({fmt::format("{}.{}", name, i), center + radius->number(positive) * direction,
                             table.as_entry().origin(), name, angle});
    }
}

// A Fibonacci lattice, which gives each observer the same area. The angle is that from the x axis.
void read_sphere(const Table& table, const std::string& name, int dimension, std::vector<Observer>& observers) {
    if (dimension == 2) table.as_entry().refuse("the mesh is 2D; use acoustics.arcs");
    const Vec3 center = table.get("center", entries_of({}, dimension)).vector(dimension);
    const auto radius = table.required("radius", "give the observers' distance from the centre");
    const auto count = static_cast<int>(table.get("count", 100.0).whole_number(1, most_in_a_group));
    for (int i = 0; radius && i < count; ++i) {
        const double polar = std::acos(1 - (2.0 * i + 1) / count), around = 2 * pi * i / std::numbers::phi;
        const Vec3 direction{std::cos(polar), std::sin(polar) * std::cos(around), std::sin(polar) * std::sin(around)};
        observers.push_back({fmt::format("{}.{}", name, i), center + radius->number(positive) * direction,
                             table.as_entry().origin(), name, polar * 180 / pi});
    }
}

std::vector<Observer> read_observers(const Table& acoustics, int dimension) {
    std::vector<Observer> observers;
    const Table singles = acoustics.table("observers"), arcs = acoustics.table("arcs");
    const Table spheres = acoustics.table("spheres");
    for (const std::string& name : singles.keys()) {
        const Entry entry = *singles.optional(name);
        observers.push_back({name, entry.vector(dimension), entry.origin(), {}, {}});
    }
    for (const std::string& name : arcs.keys()) read_arc(arcs.table(name), name, dimension, observers);
    for (const std::string& name : spheres.keys()) read_sphere(spheres.table(name), name, dimension, observers);
    std::set<std::string> names;
    for (const Observer& observer : observers) {
        if (observer.name.empty() || observer.name.find_first_of(",\"\r\n") != std::string::npos) {
            throw InputError("{}: the name heads columns, so it cannot be empty or hold a comma, quote or line break",
                             observer.origin);
        }
        if (!names.insert(observer.name).second)
            throw InputError("{}: two observers are named '{}'", observer.origin, observer.name);
    }
    return observers;
}

}  // namespace

Listening read_listening(const Table& acoustics, int dimension, bool has_surface) {
    Listening listening;
    listening.observers = read_observers(acoustics.only_if(has_surface, "there is no acoustics.surface"), dimension);
    listening.start = acoustics.get("start", listening.start).number({.low = 0});
    listening.window = acoustics.get("window", "hann")
                           .meaning<std::vector<double>>({{"hann", {0.5, -0.5}},
                                                          {"hamming", {0.54, -0.46}},
                                                          {"blackman", {0.42, -0.5, 0.08}},
                                                          {"flat-top", {1, -1.93, 1.29, -0.388, 0.028}},
                                                          {"rectangular", {1}}});
    listening.segments = static_cast<int>(acoustics.get("segments", 1.0 * listening.segments).whole_number(1, 1e6));
    listening.wav = acoustics.get("wav", listening.wav).flag();
    return listening;
}

Listening read_listening(const std::filesystem::path& case_path, const std::vector<std::string>& overrides,
                         int dimension) {
    Value document = read_toml(case_path);
    document.children.remove_if([](const Value& table) { return table.key != "acoustics"; });
    for (Value& table : document.children) {
        for (const char* key : {"surface", "end_caps", "mirrors", "open", "span", "interval", "save"})
            table.remove(key);
    }
    for (const std::string& word : overrides) apply_override(document, word);
    Ledger ledger;
    const Table root(document, "", ledger);
    Listening listening = read_listening(root.table("acoustics"), dimension, true);
    root.finish();
    return listening;
}

}  // namespace bora
