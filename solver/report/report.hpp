// Pages that need no network, made from the files of an output folder. Nothing here is collective.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace bora {

// Writes report.html, also while the run goes on, and returns its path.
std::filesystem::path write_report(const std::filesystem::path& folder);

struct SweepPoint {
    std::string value;
    std::filesystem::path folder;
};

// Writes sweep.csv and sweep.html.
void write_sweep_report(const std::filesystem::path& folder, const std::string& key,
                        std::span<const SweepPoint> points);

// As in summary.json; empty while there is none.
std::string status_of_run(const std::filesystem::path& folder);

// Empty if the file is missing.
std::string read_text(const std::filesystem::path& path);

}  // namespace bora
