#include <nlohmann/json.hpp>

#include "partition/mesh_quality.hpp"
#include "partition/rank_partition.hpp"
#include "solver/cli/commands.hpp"
#include "solver/compressible/model.hpp"
#include "solver/output/checkpoint.hpp"
#include "solver/run/simulation.hpp"

namespace bora {
namespace {

using Json = nlohmann::ordered_json;

// The mesh's slices, the cells' numbers and centres, and a copy of the state for output.
constexpr double host_bytes_a_cell = 270;

Json describe(const Communicator& world, const Domain& domain) {
    const Mesh& mesh = domain.mesh();
    const MeshQuality quality = measure_quality(world, domain.rank_mesh());
    const auto worst = [](const MeshQuality::Worst& it) {
        return Json{{"value", it.value}, {"place", {it.place.x, it.place.y, it.place.z}}};
    };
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
    json["non_orthogonality"] = worst(quality.non_orthogonality);
    json["aspect_ratio"] = worst(quality.aspect_ratio);
    json["memory_bytes"] =
        world.sum(std::llround((domain.bytes_a_cell() + host_bytes_a_cell) * domain.rank_mesh().own_end));
    return json;
}

Json check_mesh(const Communicator& world, const std::filesystem::path& path) {
    const Mesh mesh = load_mesh(world, {.source = path});
    Domain domain(world, mesh, {}, compressible_needs(world, mesh, {}));
    domain.split_among_ranks(std::vector(world.size(), 1.0));
    return describe(world, domain);
}

Json check_case(const Communicator& world, const RunOptions& options, const std::vector<DeviceChoice>& devices) {
    const Problem problem = load_problem(world, options.case_path, options.overrides);
    Timeline timeline;
    Simulation simulation(world, problem, devices, timeline);
    Json json = describe(world, simulation.domain());
    simulation.start_afresh();
    json["time_step_at_cfl_1"] = simulation.timekeeper().survey().unit_step;
    for (const auto& monitor : simulation.monitors()) {
        for (const auto& [keys, value] : monitor->describe()) json[keys[0]][keys[1]] = value;
    }
    return json;
}

void print_as_text(const std::filesystem::path& path, const Json& json) {
    const auto number = [](const Json& value) { return value.get<double>(); };
    const auto print_worst = [&](const char* label, const Json& worst) {
        const Json& place = worst["place"];
        fmt::print("  {:<26}{:.4g} at {}\n", label, number(worst["value"]),
                   to_text({number(place[0]), number(place[1]), number(place[2])}));
    };
    const bool is_flat = json["dimension"] == 2;
    fmt::print("{}: {:.0f} cells in {}D\n", path.string(), number(json["cells"]), is_flat ? 2 : 3);
    for (const auto& [shape, count] : json["shapes"].items()) fmt::print("  {:<26}{:.0f}\n", shape, number(count));
    fmt::print("  {:<26}{:.9g}\n", is_flat ? "area" : "volume", number(json["volume"]));
    print_worst("worst non-orthogonality", json["non_orthogonality"]);
    print_worst("worst aspect ratio", json["aspect_ratio"]);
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
    fmt::print("Boundaries\n");
    for (const auto& [name, boundary] : json["boundaries"].items()) {
        fmt::print("  {:<25} {:.0f} faces, {} {:.6g}{}\n", name, number(boundary["faces"]), is_flat ? "length" : "area",
                   number(boundary["area"]),
                   boundary.contains("periodic") ? ", periodic with " + boundary["periodic"].get<std::string>() : "");
    }
}

}  // namespace

void check_input(const Communicator& world, const RunOptions& options, bool as_json) {
    const bool is_case = options.case_path.extension() == ".toml";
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
