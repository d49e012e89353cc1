#pragma once

#include "solver/acoustics/observer_signal.hpp"
#include "solver/output/checkpoint.hpp"
#include "solver/output/csv_table.hpp"
#include "solver/output/monitor.hpp"

namespace bora {

// The observers' signals, from the panels' sources to observers.csv. Every call is collective.
class FarField {
public:
    FarField(const Communicator& world, Device& device, const Scene& scene, const Listening& listening);

    // Returns warnings for the user.
    std::vector<std::string> open(const std::filesystem::path& folder, const Checkpoint* restart);

    void add(double time, std::span<const PanelSource> sources);
    void save(Checkpoint& checkpoint);

    // Writes the rows that some observers still lack, and then the spectra. Nothing may be added afterwards.
    std::vector<SummaryEntry> write_results(const std::filesystem::path& folder);

private:
    int restore(const std::vector<double>& saved);
    void write_rows(double end);

    Communicator world_;
    const Listening& listening_;
    double interval_;
    DelayBins bins_;
    std::vector<std::vector<double>> identities_;  // a saved signal goes on if its identity is the same
    std::vector<ObserverSignal> signals_;          // these and the table are the root's
    std::optional<CsvTable> table_;
    double last_time_ = std::numeric_limits<double>::lowest();
};

}  // namespace bora
