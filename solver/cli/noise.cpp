#include <nlohmann/json.hpp>

#include "solver/acoustics/far_field.hpp"
#include "solver/acoustics/surface_file.hpp"
#include "solver/cli/commands.hpp"
#include "solver/domain/device_choice.hpp"
#include "solver/output/output_folder.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

void report(const fs::path& folder, const Listening& listening, const std::vector<SummaryEntry>& entries) {
    nlohmann::ordered_json json{{"observers", nlohmann::ordered_json::object()}};
    for (const auto& [keys, value] : entries) json[keys[0]][keys[1]][keys[2]] = value;
    write_atomically(folder / "summary.json", json.dump(2) + "\n");
    for (const Observer& observer : listening.observers) {
        if (!observer.group.empty()) continue;
        const auto& levels = json["observers"][observer.name];
        fmt::print("  {:<24}{}\n", observer.name,
                   levels.is_null() ? "too little signal for a level"
                                    : fmt::format("{:.2f} dB", levels["oaspl"].get<double>()));
    }
    fmt::print("Results in {}\n", folder.string());
}

}  // namespace

void compute_noise(const Communicator& world, const fs::path& run_folder, const RunOptions& options) {
    SurfaceReader file(world, run_folder / surface_file_name);
    const fs::path spare_case = run_folder / "case.effective.toml";
    const fs::path case_path = !options.case_path.empty() ? options.case_path
                               : fs::exists(spare_case)   ? spare_case
                                                          : run_folder / "case.toml";
    const Listening listening =
        read_listening(case_path, options.overrides, file.scene().numbers.dimension == 2 ? 2 : 3);
    if (listening.observers.empty())
        throw InputError("{} has no observers; add one with --set 'acoustics.observers.NAME=[x, y, z]'",
                         case_path.string());
    const fs::path out = options.folder.empty() ? run_folder / "noise" : options.folder;
    if (std::error_code ignored; fs::equivalent(out, run_folder, ignored))
        throw InputError("--out: the run's own results are in {}; name another folder", out.string());

    Timeline timeline;
    const auto devices = open_devices(choose_devices(world, "host"), {}, timeline);
    FarField far_field(world, *devices.front(), file.scene(), listening);
    const OutputFolder folder(world, out, OutputFolder::Start::fresh, {case_path});
    std::ignore = far_field.open(out, nullptr);
    std::vector<PanelSource> sources;
    for (auto time = file.read(sources); !world.any(!time); time = file.read(sources)) far_field.add(*time, sources);
    const std::vector<SummaryEntry> entries = far_field.write_results(out);
    if (world.is_root()) report(out, listening, entries);
}

}  // namespace bora
