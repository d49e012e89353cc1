#include <nlohmann/json.hpp>

#include "solver/bench/measures.hpp"
#include "solver/cli/commands.hpp"
#include "support/atomic_file.hpp"

namespace bora {
namespace {

nlohmann::ordered_json measures_as_json(const DeviceMeasures& measures) {
    nlohmann::ordered_json json{{"name", measures.device.label},
                                {"description", measures.device.name},
                                {"precision", measures.device.is_single ? "single" : "double"},
                                {"bandwidth", measures.limits.bandwidth},
                                {"read_bandwidth", measures.limits.read_bandwidth},
                                {"peak_flops", measures.limits.operations},
                                {"peak_residuals", measures.peak()},
                                {"half_peak_cells", measures.half_peak_cells()}};
    if (measures.joules) json["joules_a_residual"] = *measures.joules;
    for (const KernelSpeed& kernel : measures.kernels) {
        json["kernels"][kernel.name] = {{"seconds", kernel.seconds},
                                        {"bytes", kernel.bytes()},
                                        {"flops", kernel.operations},
                                        {"share_of_roofline", kernel.share_of(measures.limits)}};
    }
    for (const auto& [cells, residuals] : measures.by_size)
        json["throughput"].push_back({{"cells", std::llround(cells)}, {"residuals", residuals}});
    return json;
}

void print_measures(const DeviceMeasures& measures) {
    const DeviceLimits& limits = measures.limits;
    fmt::print("{}, {}, in {} precision\n  triad {:.0f} GB/s, reading alone {:.0f} GB/s, peak {:.0f} GFLOP/s\n\n",
               measures.device.label, measures.device.name, measures.device.is_single ? "single" : "double",
               1e-9 * limits.bandwidth, 1e-9 * limits.read_bandwidth, 1e-9 * limits.operations);
    fmt::print("  {:<14}{:>11}{:>7}{:>7}{:>9}{:>13}\n", "kernel", "ns an item", "bytes", "GB/s", "GFLOP/s",
               "of roofline");
    for (const KernelSpeed& kernel : measures.kernels) {
        fmt::print("  {:<14}{:>11.3g}{:>7.0f}{:>7.0f}{:>9.1f}{:>11.0f} %\n", kernel.name, 1e9 * kernel.seconds,
                   kernel.bytes(), 1e-9 * kernel.bytes() / kernel.seconds, 1e-9 * kernel.operations / kernel.seconds,
                   100 * kernel.share_of(limits));
    }
    fmt::print("\n  {:>10}   million cell residuals a second\n", "cells");
    for (const auto& [cells, residuals] : measures.by_size)
        fmt::print("  {:>10.0f}{:>10.1f}\n", cells, 1e-6 * residuals);
    fmt::print("  Half of the peak is reached at {:.0f} cells\n  Energy: {}\n\n", measures.half_peak_cells(),
               measures.joules
                   ? fmt::format("{:.3g} J for a cell's residual, by the system's counters", *measures.joules)
                   : "the system offers no counter that this user may read");
    std::fflush(stdout);
}

}  // namespace

void bench_devices(const Communicator& world, const RunOptions& options, const BenchOptions& bench, bool as_json) {
    if (world.size() > 1) throw InputError("bora bench times one device at a time: start it without mpirun");
    const bool is_single = bench.precision == "single";
    std::vector<DeviceChoice> choices = choose_devices(world, options.devices);
    for (const std::string& line : drop_unfit(choices, is_single)) fmt::print(stderr, "{}\n", line);
    const std::filesystem::path folder = options.folder.empty() ? "results/bench" : options.folder;
    std::filesystem::create_directories(folder);

    std::vector<DeviceMeasures> all;
    nlohmann::ordered_json json;
    for (const DeviceChoice& choice : choices) {
        DeviceMeasures& measures = all.emplace_back();
        {
            Timeline timeline;
            const auto devices = open_devices({choice}, {{.incompressible = 1, .order = 1}, is_single}, timeline);
            measures = {devices.front()->info(), measure_limits(*devices.front())};
        }
        const double cells = bench.cells.value_or(std::min(measures.device.is_cpu ? 128 * 128 * 128 : 160 * 160 * 160,
                                                           static_cast<int>(measures.device.memory / 2500)));
        time_flow(choice, is_single, cells, measures);
        time_algebra(choice, is_single, cells, measures);
        json.push_back(measures_as_json(measures));
        if (!as_json) print_measures(measures);
    }
    const std::string text = json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
    write_atomically(folder / "bench.json", text);
    write_atomically(folder / "bench.svg", plot_as_svg(all));
    fmt::print("{}", as_json ? text : fmt::format("Wrote bench.json and bench.svg in {}\n", folder.string()));
}

}  // namespace bora
