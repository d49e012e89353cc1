#include "solver/run/calibration.hpp"

#include <limits>

#include "solver/run/parts.hpp"

namespace bora {
namespace {

constexpr int timed_rounds = 4;

bool are_all_alike(const Communicator& world, const std::vector<Device*>& devices) {
    const std::string& name = devices.front()->info().name;
    const bool is_like_root = world.broadcast(name) == name;
    return !world.any(devices.size() > 1 || !is_like_root);
}

Mesh trial_box(const Communicator& self, const std::vector<Device*>& devices) {
    const bool has_accelerator =
        !std::ranges::all_of(devices, [](const Device* device) { return device->info().is_cpu; });
    constexpr double widest_bytes = 2000;  // of any array, for a cell
    GlobalIndex side = has_accelerator ? 64 : 24;
    for (const Device* device : devices)
        side = std::min<GlobalIndex>(
            side, std::lround(std::cbrt(static_cast<double>(device->info().largest_buffer) / widest_bytes)));
    const GlobalIndex length = side * count_of(devices);
    const Box box{3, {length, side, side}, {}, {static_cast<double>(devices.size()), 1, 1}};
    return load_mesh(self, {.source = box});
}

}  // namespace

std::vector<double> measure_speeds(const Communicator& world, const std::vector<Device*>& devices,
                                   const Case& settings) {
    if (are_all_alike(world, devices)) return {1};
    if (world.size() == 1 && !settings.execution.shares.empty()) return settings.execution.shares;

    const Communicator self(MPI_COMM_SELF);
    const Mesh mesh = trial_box(self, devices);
    const Case trial{.fluid = settings.fluid,
                     .turbulence = settings.turbulence,
                     .freestream = settings.freestream,
                     .initial = {.pressure = 1e5, .temperature = Formula(300)},
                     .boundaries = std::vector(mesh.boundaries.size(), Boundary{BoundaryType::slip}),
                     .scheme = settings.scheme,
                     .time = settings.time,
                     .execution = settings.execution};
    const Equations equations = equations_of(settings);
    Domain domain(self, mesh, devices, equations.needs(self, mesh, trial));
    domain.split_among_ranks(std::array{1.0});
    domain.split_among_devices(std::vector(devices.size(), 1.0), false);
    Timeline unused;
    const std::function<void()> work = equations.rehearsal(domain, trial, unused);
    work();

    world.agree();
    std::vector<double> speeds(devices.size());
    for (int round = 0; round < timed_rounds; ++round) {
        const std::vector<double> before = domain.busy_seconds();
        work();
        const std::vector<double> after = domain.busy_seconds();
        for (std::size_t i = 0; i < devices.size(); ++i) {
            speeds[i] = std::max(speeds[i], domain.subdomains()[i].own_count / (after[i] - before[i]));
        }
    }
    return speeds;
}

}  // namespace bora
