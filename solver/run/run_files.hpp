#pragma once

#include <optional>

#include "solver/output/console.hpp"
#include "solver/output/metronome.hpp"
#include "solver/output/output_folder.hpp"
#include "solver/output/snapshot_series.hpp"
#include "solver/output/surface_files.hpp"
#include "solver/run/simulation.hpp"

namespace bora {

// A run's output folder, from the checkpoint that it may start from to the summary. Every call is collective.
class RunFiles {
public:
    // Starts the simulation, from the newest checkpoint if `is_restart`. Nothing is written unless that succeeds.
    RunFiles(Problem& problem, Simulation& simulation, const std::filesystem::path& folder, bool is_restart,
             Console& console);

    // Appends to the histories, and writes the snapshots and checkpoints that are due.
    void after_step(const StepRecord& record, bool is_last);

    void write_results();

    // The names of the last snapshots.
    [[nodiscard]] const std::map<std::string, std::string>& files() const { return files_; }
    [[nodiscard]] const std::vector<SummaryEntry>& entries() const { return entries_; }
    [[nodiscard]] const std::filesystem::path& path() const { return folder_->path(); }

private:
    Checkpoint resume();
    void write_checkpoint();
    void start_snapshots(bool is_last);
    void finish_snapshots();

    const Problem& problem_;
    Simulation& simulation_;
    Communicator world_;
    std::optional<OutputFolder> folder_;
    std::optional<CheckpointStore> checkpoints_;
    std::optional<Histories> histories_;
    std::optional<Metronome> snapshot_times_;
    OwnedGrid surface_;
    std::optional<SnapshotSeries> volumes_, surfaces_;
    std::map<std::string, std::string> files_;
    std::vector<SummaryEntry> entries_;
    GlobalIndex checkpoint_step_ = -1;
    double checkpoint_seconds_ = clock_seconds();
};

}  // namespace bora
