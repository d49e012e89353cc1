#include "solver/run/run_files.hpp"

#include "mesh_io/cgns_writer.hpp"
#include "solver/output/field_rows.hpp"

namespace bora {
namespace {

constexpr double seconds_between_checkpoints = 15 * 60;

// A starting checkpoint may just have moved out of the way of the run's own.
std::string effective_case(const Problem& problem, const OutputFolder& folder) {
    std::string text = problem.settings.effective_text;
    if (const auto& source = problem.settings.initial.checkpoint) {
        const std::size_t at = text.find(source->string());
        if (at != std::string::npos)
            text.replace(at, source->string().size(), absolute(folder.place_of(*source)).string());
    }
    return text;
}

bool is_due(std::optional<GlobalIndex> interval, GlobalIndex step) { return interval && step % *interval == 0; }

}  // namespace

RunFiles::RunFiles(Problem& problem, Simulation& simulation, const std::filesystem::path& folder, bool is_restart,
                   Console& console)
    : problem_(problem), simulation_(simulation), world_(simulation.domain().world()) {
    const OutputSettings& output = problem.settings.output;
    const bool has_surface = output.surface && !surface_boundaries(problem.settings).empty();
    if (has_surface) surface_ = surface_grid(world_, problem.mesh, problem.settings);
    problem.lighten(world_);
    if (!is_restart) simulation.start_afresh();
    folder_.emplace(world_, folder, is_restart ? OutputFolder::Start::restart : OutputFolder::Start::fresh,
                    problem.input_files);
    checkpoints_.emplace(world_, path(), simulation.mesh_identity());
    const std::optional<Checkpoint> restart = is_restart ? std::optional(resume()) : std::nullopt;
    const StepRecord first = simulation.record();

    console.say(checkpoints_->warning());
    if (is_restart) console.say(fmt::format("Continuing from step {}", first.progress.step));
    if (!folder_->archive().empty())
        console.say(fmt::format("Earlier results moved to {}", folder_->archive().string()));
    if (world_.is_root()) {
        write_atomically(folder_->effective_case_path(), effective_case(problem, *folder_));
        std::filesystem::remove(path() / "summary.json");  // a restarted run's is no longer true
        histories_.emplace(path(), problem.settings, problem.mesh.dimension, simulation.volume(), first,
                           restart ? &*restart : nullptr);
        for (const std::string& warning : histories_->warnings()) console.say(warning);
    }
    const auto restart_step = is_restart ? std::optional(first.progress.step) : std::nullopt;
    if (output.volume) volumes_.emplace(world_, path(), "volume", restart_step);
    if (has_surface) surfaces_.emplace(world_, path(), "surface", restart_step);
    snapshot_times_.emplace(output.snapshots, first.progress);
    for (const auto& monitor : simulation.monitors()) {
        for (const std::string& warning : monitor->open(path(), restart ? &*restart : nullptr)) console.say(warning);
    }
    if (!is_restart) after_step(first, false);
}

Checkpoint RunFiles::resume() {
    Checkpoint checkpoint = checkpoints_->read_newest();
    simulation_.resume(checkpoint);
    checkpoint_step_ = simulation_.progress().step;
    checkpoint.arrays.clear();
    return checkpoint;
}

void RunFiles::after_step(const StepRecord& record, bool is_last) {
    if (histories_) histories_->append(record);
    for (const auto& monitor : simulation_.monitors()) monitor->after_step(record.progress);
    if (is_last) return;
    if (volumes_) volumes_->poll();
    if (surfaces_) surfaces_->poll();
    const OutputSettings& output = problem_.settings.output;
    const GlobalIndex step = record.progress.step;
    const bool is_overdue = world_.any(clock_seconds() - checkpoint_seconds_ > seconds_between_checkpoints);
    // The snapshot goes first, so that a restart from the checkpoint never skips it.
    if (snapshot_times_->is_due(record.progress)) start_snapshots(false);
    if (step > 0 && (is_overdue || is_due(output.checkpoint_steps, step))) write_checkpoint();
}

// The checkpoint goes first, since time or disk space may be running out and it can give all the rest.
void RunFiles::write_results() {
    if (simulation_.progress().step != checkpoint_step_) write_checkpoint();
    start_snapshots(true);
    for (const auto& monitor : simulation_.monitors())
        std::ranges::move(monitor->write_results(path()), std::back_inserter(entries_));
    finish_snapshots();
}

void RunFiles::write_checkpoint() {
    finish_snapshots();
    simulation_.make_room_for_output();
    Checkpoint checkpoint = simulation_.save();
    if (histories_) histories_->sync(checkpoint);
    checkpoints_->write(checkpoint);
    checkpoint_step_ = simulation_.progress().step;
    checkpoint_seconds_ = clock_seconds();
}

void RunFiles::start_snapshots(bool is_last) {
    finish_snapshots();  // before their values are copied again
    if (is_last) simulation_.make_room_for_output();
    const Progress& now = simulation_.progress();
    const Mesh& mesh = problem_.mesh;
    const bool is_single = problem_.settings.execution.is_single;
    const Case& settings = problem_.settings;
    const auto completed = [&](std::vector<CellField> fields, auto more) {
        for (const auto& monitor : simulation_.monitors()) {
            if (is_last) std::ranges::move(std::invoke(more, monitor), std::back_inserter(fields));
        }
        return fields;
    };
    if (volumes_) {
        std::vector<CellField> fields =
            completed(volume_fields(simulation_.fields(), settings), &Monitor::volume_fields);
        if (settings.output.cgns)
            write_cgns(world_, path() / fmt::format("volume_{:06}.cgns", now.step), mesh, {}, fields);
        files_["volume"] = volumes_->write(
            now.step, {mesh.points, mesh.cell_nodes, mesh.dimension, now.time, is_single}, std::move(fields));
    }
    if (surfaces_) {
        const SurfaceLoads loads = surface_loads(simulation_.fields(), settings);
        files_["surface"] =
            surfaces_->write(now.step, {surface_.points, surface_.cells, mesh.dimension - 1, now.time, is_single},
                             completed(load_fields(loads, settings), &Monitor::surface_fields));
    }
}

void RunFiles::finish_snapshots() {
    if (volumes_) volumes_->finish();
    if (surfaces_) surfaces_->finish();
}

}  // namespace bora
