#include "solver/output/histories.hpp"

namespace bora {
namespace {

std::vector<std::string> history_columns(const StepRecord& record) {
    std::vector<std::string> columns;
    for (const auto& entry : history_row(record, 1)) columns.push_back(entry.first);
    return columns;
}

std::vector<std::string> probe_columns(const Case& settings, int dimension) {
    constexpr std::array quantities{"pressure", "density", "temperature", "velocity_x", "velocity_y", "velocity_z"};
    std::vector<std::string> columns{"time"};
    for (const Probe& probe : settings.probes) {
        for (int i = 0; i < 3 + dimension; ++i) columns.push_back(fmt::format("{}.{}", probe.name, quantities[i]));
    }
    return columns;
}

}  // namespace

Readings history_row(const StepRecord& record, double volume) {
    Readings row{{"step", static_cast<double>(record.progress.step)},
                 {"time", record.progress.time},
                 {"residual", record.survey.residual},
                 {"mass", record.survey.mass},
                 {"kinetic_energy", record.survey.kinetic_energy / volume}};
    if (const auto& c = record.coefficients) row.insert(row.end(), {{"cl", c->cl}, {"cd", c->cd}, {"cm", c->cm}});
    row.insert(row.end(), record.readings.begin(), record.readings.end());
    return row;
}

std::optional<TablePosition> position_in(const Checkpoint* checkpoint, const std::string& table) {
    if (checkpoint == nullptr || !checkpoint->integers.contains(table + "_rows")) return {};
    return TablePosition{checkpoint->integers.at(table + "_rows"), checkpoint->reals.at(table + "_last_key")};
}

void note_position(Checkpoint& checkpoint, const std::string& table, TablePosition position) {
    checkpoint.integers[table + "_rows"] = position.rows;
    checkpoint.reals[table + "_last_key"] = position.last_key;
}

Histories::Histories(const std::filesystem::path& folder, const Case& settings, int dimension, double volume,
                     const StepRecord& first, const Checkpoint* restart)
    : dimension_(dimension),
      volume_(volume),
      history_(folder / "history.csv", history_columns(first), position_in(restart, "history")) {
    if (!settings.probes.empty()) {
        probes_.emplace(folder / "probes.csv", probe_columns(settings, dimension), position_in(restart, "probes"));
    }
}

void Histories::append(const StepRecord& record) {
    std::vector<double> row;
    for (const auto& entry : history_row(record, volume_)) row.push_back(entry.second);
    history_.append(row);
    if (!probes_) return;
    row = {record.progress.time};
    for (const ProbeValue& probe : record.probes) {
        row.insert(row.end(), {probe.pressure, probe.density, probe.temperature});
        for (int axis = 0; axis < dimension_; ++axis) row.push_back(probe.velocity[axis]);
    }
    probes_->append(row);
}

void Histories::sync(Checkpoint& checkpoint) {
    note_position(checkpoint, "history", history_.sync());
    if (probes_) note_position(checkpoint, "probes", probes_->sync());
}

std::vector<std::string> Histories::warnings() const {
    return {history_.warning(), probes_ ? probes_->warning() : std::string()};
}

}  // namespace bora
