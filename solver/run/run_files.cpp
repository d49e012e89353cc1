#include "solver/run/run_files.hpp"

#include "solver/output/field_files.hpp"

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

RunFiles::RunFiles(const Problem& problem, Simulation& simulation, const std::filesystem::path& folder, bool is_restart,
                   Console& console)
    : problem_(problem), simulation_(simulation), world_(simulation.domain().world()) {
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
    const OutputSettings& output = problem.settings.output;
    if (output.volume) volumes_.emplace(world_, path(), "volume", restart_step);
    if (output.surface && !surface_boundaries(problem.settings).empty())
        surfaces_.emplace(world_, path(), "surface", restart_step);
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
    const OutputSettings& output = problem_.settings.output;
    const GlobalIndex step = record.progress.step;
    const bool is_overdue = world_.any(clock_seconds() - checkpoint_seconds_ > seconds_between_checkpoints);
    // The snapshot goes first, so that a restart from the checkpoint never skips it.
    if (is_due(output.snapshot_steps, step)) write_snapshots();
    if (step > 0 && (is_overdue || is_due(output.checkpoint_steps, step))) write_checkpoint();
}

// The checkpoint goes first, since time or disk space may be running out and it can give all the rest.
void RunFiles::write_results() {
    if (simulation_.progress().step != checkpoint_step_) write_checkpoint();
    write_snapshots();
    for (const auto& monitor : simulation_.monitors())
        std::ranges::move(monitor->write_results(path()), std::back_inserter(entries_));
}

void RunFiles::write_checkpoint() {
    simulation_.make_room_for_output();
    Checkpoint checkpoint = simulation_.save();
    if (histories_) histories_->sync(checkpoint);
    checkpoints_->write(checkpoint);
    checkpoint_step_ = simulation_.progress().step;
    checkpoint_seconds_ = clock_seconds();
}

void RunFiles::write_snapshots() {
    simulation_.make_room_for_output();
    const Progress& now = simulation_.progress();
    if (volumes_)
        files_["volume"] = write_volume(*volumes_, now.step, now.time, simulation_.fields(), problem_.settings);
    if (surfaces_)
        files_["surface"] = write_surface(*surfaces_, now.step, now.time, simulation_.fields(), problem_.settings);
}

}  // namespace bora
