#include "opencl/device/opencl_device.hpp"
#include "solver/cli/commands.hpp"
#include "solver/run/parts.hpp"
#include "solver/run/problem.hpp"

namespace bora {

void export_kernels(const Communicator& world, const RunOptions& options, int lanes) {
    const Problem problem = load_problem(world, options.case_path, options.overrides);
    const KernelOptions wanted = kernel_options(problem.settings, problem.mesh.dimension);
    if (lanes == (wanted.is_single ? 2 : 16))
        throw InputError("--lanes: a pack has 2, 4 or 8 doubles, or 4, 8 or 16 floats");
    if (world.is_root()) fmt::print("{}", kernel_source(wanted, lanes));
}

}  // namespace bora
