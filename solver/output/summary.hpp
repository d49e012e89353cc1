#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "solver/output/histories.hpp"
#include "solver/output/monitor.hpp"
#include "support/timeline.hpp"

namespace bora {

// One device's part in the run.
struct DeviceReport {
    int rank = 0;
    std::string label, name;
    GlobalIndex cells = 0;
    std::map<std::string, double> kernel_seconds;
};

struct Summary {
    std::string status;
    std::string failure;  // why it diverged or did not converge
    StepRecord last;
    int dimension = 3;
    GlobalIndex cells = 0;
    std::vector<std::pair<std::string, BoundaryLoad>> boundaries;
    std::vector<std::string> probe_names;
    std::vector<DeviceReport> devices;
    std::string overlap;
    std::map<std::string, std::string> files;
    std::vector<SummaryEntry> entries;  // the monitors'
    std::map<std::string, double> seconds;
    GlobalIndex steps_timed = 0, evaluations_timed = 0, moves = 0;  // since the program started
};

// Collective. Rank by rank, in the order of --devices.
std::vector<DeviceReport> report_devices(const Domain& domain, const Timeline& timeline);

void write_summary(const std::filesystem::path& path, const Summary& summary);

}  // namespace bora
