#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <map>
#include <optional>
#include <string>

#include "mesh_io/vtu_writer.hpp"

namespace bora {

// Snapshots such as volume_000120.vtu, and their index volume.pvd. A thread writes them while the run goes on.
// All calls are collective, and any of them throws what that thread has met with.
class SnapshotSeries {
public:
    // With a restart's step, the index on disk is continued without its later entries.
    SnapshotSeries(const Communicator& world, std::filesystem::path folder, std::string name,
                   std::optional<std::int64_t> restart_step = {});

    // Finishes the snapshot before, and starts this one. The fields must own their values, and the grid's points and
    // cells must outlive the series. Returns the file's name within the folder. The index lists it at grid.time.
    std::string write(std::int64_t step, const VtuGrid& grid, std::vector<CellField> fields);

    // Call it often: on several ranks, a written file gets its name only then. It does not wait.
    void poll();

    // Waits until the last snapshot is durable and listed.
    void finish();

private:
    enum class Stage { idle, writing, publishing };

    void advance();
    void publish();
    [[nodiscard]] std::filesystem::path index_path() const;
    [[nodiscard]] std::string file_name(std::int64_t step) const;
    void read_index();
    [[nodiscard]] std::string index_entry(std::int64_t step, double time) const;
    void write_index();

    Communicator world_;
    std::filesystem::path folder_;
    std::string name_;
    std::map<std::int64_t, double> time_of_step_;  // the root's
    std::int64_t index_bytes_ = 0;                 // as this run last left it

    Stage stage_ = Stage::idle;
    std::int64_t step_ = 0;
    double time_ = 0;
    std::optional<SharedDraft> draft_;
    std::future<void> work_;  // last, since its end waits for the thread, which uses the rest
};

}  // namespace bora
