#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "mesh_io/mesh_settings.hpp"
#include "solver/case/case.hpp"
#include "solver/case/table.hpp"

namespace bora {

// What the later tables of a case depend on, besides the Case read so far.
struct Context {
    int dimension = unknown_dimension;
    std::optional<Names> boundary_names;  // none before the mesh is read
    Names periodic_names;
};

// Each takes the whole document. The order of the declarations is the order of the calls.

MeshSettings read_mesh_settings(const Table& root, const std::filesystem::path& case_folder, Context& context);

// [flow], [fluid] and [freestream]. Returns the unit vector of reference.lift_axis.
Vec3 read_flow(const Table& root, const Context& context, Case& result);

TimeSettings read_time(const Table& root, const Case& so_far);
InitialState read_initial_state(const Table& root, const std::filesystem::path& case_folder, const Context& context,
                                const Case& so_far);
Turbulence read_turbulence(const Table& root, const Context& context, const Case& so_far);
Scheme read_scheme(const Table& root, const Case& so_far);

// In the mesh's order; before the mesh is read, one for each table.
std::vector<Boundary> read_boundaries(const Table& root, const Context& context, const Case& so_far);

std::optional<Reference> read_reference(const Table& root, const Context& context, const Case& so_far, Vec3 lift_axis);
std::vector<Source> read_sources(const Table& root, const Context& context, const Case& so_far);
std::optional<Sponge> read_sponge(const Table& root, const Case& so_far);
std::vector<Probe> read_probes(const Table& root, const Context& context);
std::shared_ptr<const Acoustics> read_acoustics(const Table& root, const Context& context, const Case& so_far);
Execution read_execution(const Table& root);
OutputSettings read_output(const Table& root);

// Parts of read_flow().
Incompressible read_incompressible_fluid(const Table& root, const Table& fluid, int dimension, bool applies);
std::optional<Viscosity> read_constant_viscosity(const Table& fluid, const Table& freestream, const Table& reference,
                                                 const Freestream& stream);

inline constexpr const char* no_gas = "the flow is incompressible";

// The values that a pressure or a temperature may take: a gas's are absolute.
inline Limits level_limits(const Fluid& fluid) { return fluid.incompressible ? Limits{} : positive; }

// The position of a name in the mesh's list. Refuses `culprit` if it is not there.
Index find_boundary(const Names& boundary_names, const std::string& name, const Entry& culprit);

}  // namespace bora
