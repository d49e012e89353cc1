// A run for each value of one key. Each has a folder of its own, which tells a later call how far the sweep has come.
#include <fmt/ranges.h>

#include <cctype>
#include <map>

#include "solver/case/case_file.hpp"
#include "solver/case/toml_text.hpp"
#include "solver/cli/commands.hpp"
#include "solver/report/report.hpp"
#include "support/atomic_file.hpp"
#include "support/timeline.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

// Splits at the separators that are outside brackets and quotes.
std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    int depth = 0;
    char quote = 0;
    for (const char letter : text) {
        if (letter == separator && depth == 0 && quote == 0) {
            parts.emplace_back();
            continue;
        }
        parts.back() += letter;
        if (quote != 0) {
            if (letter == quote) quote = 0;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else if (std::string_view("([{)]}").find(letter) != std::string_view::npos) {
            depth += std::string_view("([{").find(letter) != std::string_view::npos ? 1 : -1;
        }
    }
    return parts;
}

std::string folder_name(const std::string& key, const std::string& value) {
    constexpr std::size_t longest = 120;
    std::string name = split(key, '.').back() + '=' + value;
    std::ranges::replace_if(
        name, [](unsigned char it) { return std::isalnum(it) == 0 && it != '.' && it != '-' && it != '='; }, '_');
    return name.substr(0, longest);
}

// All that a point's result depends on, but for its starting field.
std::string stamp_of(const RunOptions& options) {
    const MeshSettings mesh = CaseFile(options.case_path, options.overrides).mesh_settings();
    Value document = read_toml(options.case_path);
    for (const std::string& word : options.overrides) apply_override(document, word);
    std::string stamp =
        "# bora sweep keeps this point's results while its settings and its mesh stay as they are here.\n";
    if (const auto* path = std::get_if<fs::path>(&mesh.source)) {
        std::error_code ignored;
        auto changed = fs::last_write_time(*path, ignored);
        const fs::path top = path->extension() == ".foam" ? path->parent_path() : *path;
        for (const fs::path& folder : {top, top / "polyMesh", top / "constant/polyMesh"}) {
            for (const auto& part : fs::directory_iterator(folder, ignored)) {
                if (folder.filename() == "polyMesh" || folder.parent_path().filename() == "polyMesh")
                    changed = std::max(changed, part.last_write_time(ignored));
            }
        }
        stamp += fmt::format("# mesh: {}\n", changed.time_since_epoch().count());
    }
    return stamp + to_toml(document);
}

// Returns how the point's last run ended: nothing if it has not. Results of other settings are set aside.
std::string prepare(const fs::path& folder, const std::string& stamp) {
    const fs::path stamp_path = folder / "point.toml";
    if (fs::exists(folder) && read_text(stamp_path) != stamp) {
        const fs::path aside = first_unused_path(folder.string() + ".previous-");
        fs::rename(folder, aside);
        fmt::print("Results of other settings moved to {}\n", aside.string());
    }
    if (fs::create_directories(folder)) write_atomically(stamp_path, stamp);
    const std::string status = status_of_run(folder);
    return status == "interrupted" ? "" : status;
}

}  // namespace

ExitStatus sweep_case(const Communicator& world, const RunOptions& common, const std::string& list, bool starts_cold) {
    const std::string key = split(list, '=').front();
    const std::vector<std::string> values =
        split(std::string_view(list).substr(std::min(key.size() + 1, list.size())), ',');
    if (std::ranges::count(values, "") > 0) {
        throw InputError("sweep {}: expected KEY=a,b,c, as in freestream.angle_of_attack=0,2,4", list);
    }
    const fs::path folder = common.folder.empty() ? "results" / common.case_path.stem() += "-sweep" : common.folder;
    std::vector<RunOptions> runs(values.size(), common);
    std::vector<std::string> stamps;
    std::vector<SweepPoint> points;
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string name = folder_name(key, values[i]);
        runs[i].folder = folder / (++uses[name] == 1 ? name : fmt::format("{}~{}", name, uses[name]));
        runs[i].overrides.push_back(key + '=' + values[i]);
        // This also finds a bad value before the first run.
        stamps.push_back(stamp_of(runs[i]) + (starts_cold ? "# --cold\n" : ""));
    }

    // Another mesh cannot take the field, and another initial state is what the sweep is about.
    const std::string table = split(key, '.').front();
    starts_cold = starts_cold || table == "mesh" || table == "initial";
    fs::path last_field;
    ExitStatus worst = ExitStatus::success;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        RunOptions& run = runs[i];
        const fs::path checkpoint = run.folder / "checkpoint.h5";
        std::string status = world.broadcast(world.is_root() ? prepare(run.folder, stamps[i]) : "");
        if (world.is_root()) {
            fmt::print("\nPoint {} of {}: {}={}{}\n", i + 1, runs.size(), key, values[i],
                       status.empty() ? "" : ", already " + status);
        }
        if (status.empty()) {
            run.is_restart = world.any(world.is_root() && fs::exists(checkpoint));
            if (!last_field.empty())
                run.overrides.push_back("initial={checkpoint=" + to_inline_toml(to_value(last_field.string())) + "}");
            run.start_seconds = clock_seconds();
            run_case(world, run);
            status = world.broadcast(world.is_root() ? status_of_run(run.folder) : "");
        }
        points.push_back({values[i], run.folder});
        if (world.is_root()) write_sweep_report(folder, key, points);
        if (status == "interrupted") return ExitStatus::stopped;
        if (status == "diverged") worst = ExitStatus::diverged;
        if (status == "not-converged" && worst == ExitStatus::success) worst = ExitStatus::out_of_steps;
        if (status != "diverged" && !starts_cold) last_field = checkpoint;
    }
    if (world.is_root())
        fmt::print("\nThe table is {}, and its plots are in sweep.html\n", (folder / "sweep.csv").string());
    world.agree();
    return worst;
}

}  // namespace bora
