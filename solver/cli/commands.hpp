#pragma once

#include <optional>

#include "solver/run/run.hpp"

namespace bora {

// `options.case_path` is a case if it ends in .toml, and otherwise a mesh.
void check_input(const Communicator& world, const RunOptions& options, bool as_json);

// From a run's saved surface data. `options` has the folder for the results, and may name another case.
void compute_noise(const Communicator& world, const std::filesystem::path& run_folder, const RunOptions& options);

// With `measures`, also times each device's memory.
void list_devices(const Communicator& world, bool as_json, bool measures);

// Prints the case's whole OpenCL program.
void export_kernels(const Communicator& world, const RunOptions& options, int lanes);

struct BenchOptions {
    std::string precision = "double";
    std::optional<int> cells;  // of the largest mesh
};

// `options` has the devices and the folder.
void bench_devices(const Communicator& world, const RunOptions& options, const BenchOptions& bench, bool as_json);

struct FileOptions {
    std::filesystem::path input, output;
    bool may_replace = false;
};

void init_case(const Communicator& world, const FileOptions& options);
void convert_mesh(const Communicator& world, const FileOptions& options);

// `list` is KEY=a,b,c, and `common` holds for every point.
ExitStatus sweep_case(const Communicator& world, const RunOptions& common, const std::string& list, bool starts_cold);

}  // namespace bora
