#include <nlohmann/json.hpp>

#include "mesh_io/formats/mesh_path.hpp"
#include "partition/mesh_quality.hpp"
#include "partition/rank_partition.hpp"
#include "solver/cli/commands.hpp"
#include "solver/cli/guesses.hpp"
#include "solver/compressible/model.hpp"
#include "solver/output/checkpoint.hpp"
#include "solver/run/simulation.hpp"

namespace bora {
namespace {

using Json = nlohmann::ordered_json;

// The mesh's slices, the cells' numbers and centres, and a copy of the state for output.
constexpr double host_bytes_a_cell = 270;

constexpr double typical_steady_steps = 100;
constexpr double seconds_of_trial = 0.2;

struct Criterion {
    const char* key;
    const char* label;
    MeshQuality::Measure MeshQuality::*measure;
    double limit;  // above it, accuracy and convergence suffer
};

// Thin cells are what a boundary layer needs, so the aspect ratio has no limit to speak of.
constexpr std::array<Criterion, 4> criteria{
    {{"non_orthogonality", "non-orthogonality", &MeshQuality::non_orthogonality, 85},
     {"skewness", "skewness", &MeshQuality::skewness, 4},
     {"aspect_ratio", "aspect ratio", &MeshQuality::aspect_ratio, 1e9},
     {"volume_ratio", "neighbours' volume ratio", &MeshQuality::volume_ratio, 100}}};

Json describe(const MeshQuality::Measure& measure) {
    Json cells = Json::array();
    for (const auto& [value, cell, place] : measure.worst) {
        cells.push_back({{"value", value}, {"cell", cell + 1}, {"place", {place.x, place.y, place.z}}});
    }
    return {{"value", cells[0]["value"]}, {"place", cells[0]["place"]}, {"mean", measure.mean}, {"worst", cells}};
}

Json describe(const Communicator& world, const Domain& domain, const MeshQuality& quality) {
    const Mesh& mesh = domain.mesh();
    Json json{{"dimension", mesh.dimension},
              {"cells", mesh.cells.total()},
              {"nodes", mesh.nodes.total()},
              {"volume", quality.volume}};
    for (std::size_t shape = 0; shape < shape_table.size(); ++shape) {
        if (quality.shape_counts[shape] > 0) json["shapes"][shape_table[shape].name] = quality.shape_counts[shape];
    }
    for (std::size_t i = 0; i < mesh.boundaries.size(); ++i) {
        Json& boundary = json["boundaries"][mesh.boundaries[i].name];
        boundary = {{"faces", quality.boundaries[i].faces}, {"area", quality.boundaries[i].area}};
        if (const auto& periodic = mesh.boundaries[i].periodic)
            boundary["periodic"] = mesh.boundaries[periodic->partner].name;
    }
    json["warnings"] = Json::array();
    for (const auto& [key, label, measure, limit] : criteria) {
        json[key] = describe(quality.*measure);
        if (const MeshQuality::Worst& worst = (quality.*measure).worst[0]; worst.value > limit) {
            json["warnings"].push_back(fmt::format("the {} is above {} at {}", label, limit, to_text(worst.place)));
        }
    }
    json["memory_bytes"] =
        world.sum(std::llround((domain.bytes_a_cell() + host_bytes_a_cell) * domain.rank_mesh().own_end));
    return json;
}

Json check_mesh(const Communicator& world, const std::filesystem::path& path) {
    const Mesh mesh = load_mesh(world, {.source = path});
    Domain domain(world, mesh, {}, compressible_needs(world, mesh, {}));
    domain.split_among_ranks(std::vector(world.size(), 1.0));
    return describe(world, domain, measure_quality(world, domain.rank_mesh()));
}

void estimate_y_plus(const Problem& problem, const MeshQuality& quality, Json& json) {
    const Case& settings = problem.settings;
    if (!settings.freestream || !settings.fluid.viscosity || norm(settings.freestream->velocity) == 0) return;
    const Freestream& stream = *settings.freestream;
    const double length = settings.reference ? settings.reference->length : 1;
    const double reynolds =
        stream.density * norm(stream.velocity) * length / settings.fluid.viscosity->at(stream.temperature);
    const bool is_turbulent = settings.turbulence.model != TurbulenceModel::none;
    for (std::size_t i = 0; i < settings.boundaries.size(); ++i) {
        if (settings.boundaries[i].type != BoundaryType::wall) continue;
        const std::string& name = problem.mesh.boundaries[i].name;
        const double mean = flat_plate_y_plus(quality.boundaries[i].mean_depth / length, reynolds, is_turbulent);
        const double greatest =
            flat_plate_y_plus(quality.boundaries[i].greatest_depth / length, reynolds, is_turbulent);
        json["boundaries"][name]["y_plus"] = {{"mean", mean}, {"greatest", greatest}};
        if (mean > 2 && (mean < 30 || !is_turbulent)) {
            json["warnings"].push_back(
                fmt::format("y+ at '{}' will be about {:.0f}; the friction is accurate below 1{}", name, mean,
                            is_turbulent ? " and above 60" : ""));
        }
    }
}

// The first step also compiles and allocates, so the time is that of a few after it.
void estimate_time(const Communicator& world, Simulation& simulation, const Case& settings, Json& json) {
    const auto take_step = [&] { return !simulation.timekeeper().is_at_end() && !simulation.step(); };
    if (!take_step()) return;
    const double start = clock_seconds();
    double seconds = 0;
    int steps = 0;
    for (; steps < 10 && seconds < seconds_of_trial && take_step(); ++steps)
        seconds = world.max(clock_seconds() - start);
    if (steps == 0) return;
    const bool is_steady = settings.time.mode == TimeMode::steady;
    const double expected = !is_steady                  ? 1 + steps + std::ceil(simulation.timekeeper().steps_left())
                            : settings.time.is_implicit ? std::min<double>(typical_steady_steps, *settings.time.steps)
                                                        : *settings.time.steps;
    json["seconds_a_step"] = seconds / steps;
    json["expected_steps"] = expected;
    json["expected_seconds"] = expected * seconds / steps;
}

Json check_case(const Communicator& world, const RunOptions& options, const std::vector<DeviceChoice>& devices) {
    const Problem problem = load_problem(world, options.case_path, options.overrides);
    Timeline timeline;
    Simulation simulation(world, problem, devices, timeline);
    const MeshQuality quality = measure_quality(world, simulation.domain().rank_mesh());
    Json json = describe(world, simulation.domain(), quality);
    estimate_y_plus(problem, quality, json);
    simulation.start_afresh();
    json["time_step_at_cfl_1"] = simulation.timekeeper().survey().unit_step;
    for (const auto& monitor : simulation.monitors()) {
        for (const auto& [keys, value] : monitor->describe()) json[keys[0]][keys[1]] = value;
    }
    estimate_time(world, simulation, problem.settings, json);
    return json;
}

std::string duration(double seconds) {
    return seconds < 99     ? fmt::format("{:.2g} s", seconds)
           : seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                            : fmt::format("{:.1f} h", seconds / 3600);
}

void print_as_text(const std::filesystem::path& path, const Json& json) {
    const auto number = [](const Json& value) { return value.get<double>(); };
    const bool is_flat = json["dimension"] == 2;
    fmt::print("{}: {:.0f} cells in {}D\n", path.string(), number(json["cells"]), is_flat ? 2 : 3);
    for (const auto& [shape, count] : json["shapes"].items()) fmt::print("  {:<26}{:.0f}\n", shape, number(count));
    fmt::print("  {:<26}{:.9g}\n", is_flat ? "area" : "volume", number(json["volume"]));
    fmt::print("  {:<26}about {:.0f} MB\n", "memory for a run", std::ceil(1e-6 * number(json["memory_bytes"])));
    if (json.contains("time_step_at_cfl_1"))
        fmt::print("  {:<26}{:.4g}\n", "time step at CFL 1", number(json["time_step_at_cfl_1"]));
    if (json.contains("acoustics")) {
        const Json& sound = json["acoustics"];
        fmt::print("  {:<26}{:.0f} panels, sampled every {:.4g}\n", "FW-H surface", number(sound["panels"]),
                   number(sound["interval"]));
        fmt::print("  {:<26}{:.4g}; the widest cell on its way is {:.4g}\n", "highest frequency",
                   number(sound["highest_frequency"]), number(sound["widest_cell"]));
    }
    if (json.contains("expected_seconds")) {
        fmt::print("  {:<26}about {} for {:.0f} steps\n", "time for a run", duration(number(json["expected_seconds"])),
                   number(json["expected_steps"]));
    }
    fmt::print("{:<28}{:<10}{}\n", "Quality", "mean", "worst cells");
    for (const Criterion& criterion : criteria) {
        const Json& measure = json[criterion.key];
        std::string start = fmt::format("  {:<26}{:<10.3g}", criterion.label, number(measure["mean"]));
        for (const Json& cell : measure["worst"]) {
            const Json& place = cell["place"];
            fmt::print("{:<38}{:<10.4g}at {}\n", std::exchange(start, ""), number(cell["value"]),
                       to_text({number(place[0]), number(place[1]), number(place[2])}));
        }
    }
    fmt::print("Boundaries\n");
    for (const auto& [name, boundary] : json["boundaries"].items()) {
        fmt::print("  {:<25} {:.0f} faces, {} {:.6g}", name, number(boundary["faces"]), is_flat ? "length" : "area",
                   number(boundary["area"]));
        if (boundary.contains("periodic")) fmt::print(", periodic with {}", boundary["periodic"].get<std::string>());
        if (boundary.contains("y_plus")) {
            fmt::print(", y+ about {:.3g}, up to {:.3g}", number(boundary["y_plus"]["mean"]),
                       number(boundary["y_plus"]["greatest"]));
        }
        fmt::print("\n");
    }
    for (const Json& warning : json["warnings"]) fmt::print("Warning: {}\n", warning.get<std::string>());
}

}  // namespace

void check_input(const Communicator& world, const RunOptions& options, bool as_json) {
    const bool is_case = lower_case(options.case_path.extension()) == ".toml";
    if (!is_case && !options.overrides.empty()) throw InputError("--set needs a case file, which ends in .toml");
    const auto devices = choose_devices(world, is_case ? options.devices : "host");
    const Json json = is_case ? check_case(world, options, devices) : check_mesh(world, options.case_path);
    if (!world.is_root()) return;
    if (as_json) {
        fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
    } else {
        print_as_text(options.case_path, json);
    }
}

}  // namespace bora
