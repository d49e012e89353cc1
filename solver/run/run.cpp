#include "solver/run/run.hpp"

#include "solver/report/report.hpp"
#include "solver/run/run_files.hpp"
#include "solver/run/stop_signal.hpp"

namespace bora {
namespace {

struct Ending {
    ExitStatus exit_status;
    const char* status;
    std::string failure;
};

std::filesystem::path folder_of(const RunOptions& options) {
    return options.folder.empty() ? "results" / options.case_path.stem() : options.folder;
}

class Run {
public:
    Run(const Communicator& world, const RunOptions& options)
        : world_(world),
          start_seconds_(options.start_seconds),
          timeline_(!options.trace.empty()),
          console_(world),
          devices_(choose_devices(world, options.devices)),
          problem_(load_problem(world, options.case_path, options.overrides)),
          loaded_seconds_(clock_seconds()),
          simulation_(world, problem_, devices_, timeline_),
          files_(problem_, simulation_, folder_of(options), options.is_restart, console_),
          first_(simulation_.progress()) {
        timeline_.record(Timeline::main_track, "reading", start_seconds_, loaded_seconds_);
        timeline_.record(Timeline::main_track, "set-up", loaded_seconds_, clock_seconds());
        catch_stop_signals();
        console_.say(fmt::format("Bora {}: {}, {} cells in {}D", BORA_VERSION, options.case_path.string(),
                                 problem_.mesh.cells.total(), problem_.mesh.dimension));
        for (const std::string& line : simulation_.devices_left_out()) console_.say(line);
        const std::vector<DeviceReport> devices = report_devices(simulation_.domain(), timeline_);
        console_.show_devices(devices);
        record_shares(devices);
    }

    Ending advance_to_end() {
        // Rescheduling replaces the timekeeper.
        const auto keeper = [&]() -> const Timekeeper& { return simulation_.timekeeper(); };
        const bool is_steady = problem_.settings.time.mode == TimeMode::steady;
        while (!keeper().is_over()) {
            if (must_stop()) return {ExitStatus::stopped, "interrupted", {}};
            const GlobalIndex before = simulation_.progress().step;
            const std::optional<std::string> failure = simulation_.step();
            if (simulation_.progress().step > before) record_step(failure || keeper().is_over());
            if (failure) return {ExitStatus::diverged, "diverged", *failure};
            if (!keeper().is_over() && simulation_.reschedule()) {
                ++moves_;
                record_shares(report_devices(simulation_.domain(), timeline_));
            }
        }
        if (!is_steady) return {ExitStatus::success, "finished", {}};
        if (keeper().has_converged()) {
            if (keeper().residual_drop() < problem_.settings.time.residual_drop)
                console_.say("The flow no longer changes beyond round-off, so the residual can fall no further");
            return {ExitStatus::success, "converged", {}};
        }
        const std::string place = to_text(simulation_.solver().place_of_largest_residual());
        return {
            ExitStatus::out_of_steps, "not-converged",
            keeper().has_stalled()
                ? fmt::format(
                      "it stalled at step {}, and is largest at {}; the flow may be unsteady there, or the mesh poor",
                      simulation_.progress().record_step, place)
                : fmt::format("it is largest at {}; to go on, raise time.steps and add --restart", place)};
    }

    void conclude(const Ending& ending, const std::filesystem::path& trace) {
        const StepRecord last = simulation_.record();
        {
            const auto timer = timeline_.time("output");
            files_.write_results();
        }
        const Summary summary = summarize(ending, last);
        if (world_.is_root()) write_summary(files_.path() / "summary.json", summary);
        if (world_.is_root() && problem_.settings.output.report) write_report(files_.path());
        console_.show_timings(summary);
        console_.show_outcome(summary, files_.path());
        if (!trace.empty()) timeline_.write_trace(world_, trace);
        world_.agree();
    }

private:
    [[nodiscard]] bool must_stop() const {
        const auto& limit = problem_.settings.execution.wall_time;
        return world_.any(has_stop_signal() || (limit && clock_seconds() >= *limit));
    }

    void record_shares(const std::vector<DeviceReport>& devices) {
        if (!world_.is_root()) return;
        std::vector<std::string> columns{"step"};
        std::vector row{static_cast<double>(simulation_.progress().step)};
        for (const DeviceReport& device : devices) {
            columns.push_back(world_.size() > 1 ? fmt::format("rank {} {}", device.rank, device.label) : device.label);
            row.push_back(static_cast<double>(device.cells));
        }
        if (!shares_) shares_.emplace(files_.path() / "devices.csv", columns);
        shares_->append(row);
    }

    void record_step(bool is_last) {
        const auto timer = timeline_.time("output");
        const StepRecord record = simulation_.record();
        files_.after_step(record, is_last);
        console_.show_progress(record, problem_.mesh.cells.total(), simulation_.timekeeper().steps_left(),
                               problem_.settings.time.mode == TimeMode::steady);
    }

    Summary summarize(const Ending& ending, const StepRecord& last) {
        const Case& settings = problem_.settings;
        Summary summary{.status = ending.status,
                        .failure = ending.failure,
                        .last = last,
                        .dimension = problem_.mesh.dimension,
                        .cells = problem_.mesh.cells.total(),
                        .devices = report_devices(simulation_.domain(), timeline_),
                        .overlap = name_of(simulation_.schedule().overlap),
                        .files = files_.files(),
                        .entries = files_.entries(),
                        .steps_timed = last.progress.step - first_.step,
                        .evaluations_timed = last.progress.residual_evaluations - first_.residual_evaluations,
                        .moves = moves_};
        const std::vector<Index> boundaries = bounding_boundaries(settings);
        const std::vector<BoundaryLoad> loads = total_loads(simulation_.fields(), settings, boundaries);
        for (std::size_t i = 0; i < loads.size(); ++i) {
            summary.boundaries.emplace_back(problem_.mesh.boundaries[boundaries[i]].name, loads[i]);
        }
        for (const Probe& probe : settings.probes) summary.probe_names.push_back(probe.name);
        for (const auto& [activity, total] : timeline_.tracks()[Timeline::main_track].totals) {
            summary.seconds.emplace(activity, total.seconds);
        }
        summary.seconds["total"] = clock_seconds() - start_seconds_;
        return summary;
    }

    Communicator world_;
    double start_seconds_;
    Timeline timeline_;
    Console console_;
    std::vector<DeviceChoice> devices_;
    Problem problem_;
    double loaded_seconds_;
    Simulation simulation_;
    RunFiles files_;
    Progress first_;
    GlobalIndex moves_ = 0;
    std::optional<CsvTable> shares_;
};

// Better to learn it now than when the run is over.
void require_place_for_trace(const RunOptions& options) {
    namespace fs = std::filesystem;
    if (options.trace.empty()) return;
    const fs::path parent = fs::weakly_canonical(fs::absolute(options.trace)).parent_path();
    const bool will_exist = parent / "" == fs::weakly_canonical(fs::absolute(folder_of(options))) / "";
    if (fs::is_directory(options.trace) || !(fs::is_directory(parent) || will_exist)) {
        throw InputError("--trace: {} must be a file in a folder that exists", options.trace.string());
    }
}

}  // namespace

ExitStatus run_case(const Communicator& world, const RunOptions& options) {
    require_place_for_trace(options);
    Run run(world, options);
    const Ending ending = run.advance_to_end();
    run.conclude(ending, options.trace);
    return ending.exit_status;
}

}  // namespace bora
