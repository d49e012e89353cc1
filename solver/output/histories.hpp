#pragma once

#include <optional>

#include "solver/flow/boundary_loads.hpp"
#include "solver/flow/solver.hpp"
#include "solver/output/checkpoint.hpp"
#include "solver/output/csv_table.hpp"
#include "solver/output/probes.hpp"

namespace bora {

// What is watched at the end of a step.
struct StepRecord {
    Progress progress;
    Survey survey;
    double residual_drop = 0;
    std::optional<Coefficients> coefficients;
    std::vector<ProbeValue> probes;
    Readings readings;
};

// As in history.csv. `volume` is the whole mesh's.
Readings history_row(const StepRecord& record, double volume);

// How far a table of this name went when the checkpoint was written, if there is one and it knows.
std::optional<TablePosition> position_in(const Checkpoint* checkpoint, const std::string& table);
void note_position(Checkpoint& checkpoint, const std::string& table, TablePosition position);

// history.csv and probes.csv, which the root rank alone keeps.
class Histories {
public:
    // With a checkpoint, the tables go on from where it was written.
    Histories(const std::filesystem::path& folder, const Case& settings, int dimension, double volume,
              const StepRecord& first, const Checkpoint* restart);

    void append(const StepRecord& record);

    // Makes the rows durable, and notes in the checkpoint how far they go.
    void sync(Checkpoint& checkpoint);

    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    int dimension_;
    double volume_;
    CsvTable history_;
    std::optional<CsvTable> probes_;
};

}  // namespace bora
