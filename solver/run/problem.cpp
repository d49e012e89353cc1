#include "solver/run/problem.hpp"

#include "solver/case/case_file.hpp"
#include "solver/compressible/radiation.hpp"

namespace bora {

void Problem::lighten(const Communicator& world) {
    const bool cells_may_move = world.size() > 1 && settings.execution.balance;
    if (cells_may_move || settings.output.cgns) return;
    mesh.across = {};
    if (settings.output.volume || settings.statistics || settings.initial.turbulence) return;
    mesh.cell_nodes = {};
    mesh.points = std::vector<Vec3>();
}

Problem load_problem(const Communicator& world, const std::filesystem::path& case_path,
                     const std::vector<std::string>& overrides) {
    const CaseFile file(case_path, overrides);
    const MeshSettings mesh_settings = file.mesh_settings();
    Problem problem{load_mesh(world, mesh_settings), {}, {case_path}};
    problem.settings = file.for_mesh(problem.mesh.dimension, problem.mesh.boundary_names());
    aim_nonreflecting_boundaries(world, problem.mesh, problem.settings);
    if (const auto* path = std::get_if<std::filesystem::path>(&mesh_settings.source))
        problem.input_files.push_back(*path);
    if (const auto& path = problem.settings.initial.checkpoint) problem.input_files.push_back(*path);
    if (const auto& turbulence = problem.settings.initial.turbulence; turbulence && turbulence->file)
        problem.input_files.push_back(*turbulence->file);
    return problem;
}

}  // namespace bora
