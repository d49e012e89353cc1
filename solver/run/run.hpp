#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/communicator.hpp"

namespace bora {

struct RunOptions {
    std::filesystem::path case_path;
    std::vector<std::string> overrides;
    std::string devices = "auto";
    std::filesystem::path folder;  // empty: results/NAME, after the case file
    std::filesystem::path trace;   // empty: none
    bool is_restart = false;
    double start_seconds = 0;  // on the clock of the process, where it has made other runs before
};

// Collective. Runs a case to its end, and writes its results.
ExitStatus run_case(const Communicator& world, const RunOptions& options);

}  // namespace bora
