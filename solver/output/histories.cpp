#include "solver/output/histories.hpp"

namespace bora {
namespace {

std::vector<std::string> history_columns(const StepRecord& record) {
    std::vector<std::string> columns{"step", "time", "residual", "mass", "kinetic_energy"};
    if (record.coefficients) columns.insert(columns.end(), {"cl", "cd", "cm"});
    for (const auto& reading : record.readings) columns.push_back(reading.first);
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
    std::vector row{static_cast<double>(record.progress.step), record.progress.time, record.survey.residual,
                    record.survey.mass, record.survey.kinetic_energy / volume_};
    if (const auto& c = record.coefficients) row.insert(row.end(), {c->cl, c->cd, c->cm});
    for (const auto& reading : record.readings) row.push_back(reading.second);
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
