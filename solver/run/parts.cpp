#include "solver/run/parts.hpp"

#include "opencl/kernels/statistics/layout.h"
#include "solver/acoustics/noise_monitor.hpp"
#include "solver/incompressible/incompressible_solver.hpp"
#include "solver/run/compressible_solver.hpp"
#include "solver/sampling/samplers.hpp"
#include "solver/statistics/statistics.hpp"

namespace bora {

Equations equations_of(const Case& settings) {
    return settings.fluid.incompressible ? incompressible_equations() : compressible_equations();
}

KernelOptions kernel_options(const Case& settings, int dimension) {
    return {equations_of(settings).model(settings, dimension), settings.execution.is_single};
}

DomainNeeds needs_of(const Communicator& world, const Mesh& mesh, const Case& settings) {
    DomainNeeds needs = equations_of(settings).needs(world, mesh, settings);
    if (settings.statistics) needs.bytes_a_cell += sizeof(kernels::scalar) * int{kernels::STATISTIC_COUNT};
    return needs;
}

std::vector<std::unique_ptr<Monitor>> make_monitors(const Domain& domain, const Case& settings) {
    std::vector<std::unique_ptr<Monitor>> monitors;
    if (settings.statistics) monitors.push_back(make_statistics(settings));
    for (const PlaneSlice& slice : settings.output.slices)
        monitors.push_back(make_slice_sampler(domain, settings, slice));
    for (const SampleLine& line : settings.output.lines) monitors.push_back(make_line_sampler(domain, settings, line));
    if (settings.acoustics) monitors.push_back(make_noise_monitor(domain, settings));
    return monitors;
}

}  // namespace bora
