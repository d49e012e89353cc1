#include "solver/output/field_files.hpp"

#include <tuple>

#include "mesh_io/surface.hpp"
#include "solver/output/boundary_loads.hpp"

namespace bora {
namespace {

// Renumbers the nodes among those that any rank lists, and returns this rank's run of their points.
std::vector<Vec3> keep_used_points(const Communicator& world, const Mesh& mesh, std::vector<GlobalIndex>& nodes) {
    const RemoteItems listed(world, mesh.nodes, nodes);
    const std::vector<char> is_used = listed.deliver(std::vector<char>(nodes.size(), 1));
    const GlobalIndex first = world.sum_of_lower_ranks(std::ranges::count(is_used, 1));
    std::vector<Vec3> points;
    std::vector<GlobalIndex> numbers(is_used.size());
    for (std::size_t node = 0; node < is_used.size(); ++node) {
        numbers[node] = first + count_of(points);
        if (is_used[node] != 0) points.push_back(mesh.points[node]);
    }
    nodes = listed.fetch(numbers);
    return points;
}

// Some columns of an array of records, for this rank's slice of the mesh.
std::vector<double> collect(const Fields& flow, const Fields::Array& (*array_of)(const Fields::Part&), int length,
                            int columns) {
    std::vector<Mapped<const kernels::scalar>> records;
    for (const Fields::Part& part : flow.parts) records.push_back(array_of(part).read());
    return flow.domain.collect(
        columns, [&](std::size_t part, std::size_t slot, int column) { return records[part][slot * length + column]; });
}

// In the order of extract_surface().
std::vector<FaceLoad> loads_of_slice(const Fields& flow, const Case& settings, const std::vector<Index>& boundaries) {
    std::vector<FaceLoad> loads;
    for_each_load(flow, settings, boundaries, [&](const FaceLoad& load) { loads.push_back(load); });
    const Distribution& cells = flow.domain.mesh().cells;
    loads = flow.domain.world().send_each(std::move(loads),
                                          [&](const FaceLoad& load) { return cells.rank_of(load.face.cell); });
    std::ranges::sort(loads, {}, [](const FaceLoad& load) { return std::tie(load.face.cell, load.face.face); });
    return loads;
}

Vec3 shear_stress(const FaceLoad& load) {
    const Vec3 normal = unit(load.face.geometry.area);
    return (load.friction - dot(load.friction, normal) * normal) / norm(load.face.geometry.area);
}

double y_plus(const FaceLoad& load) {
    return load.viscosity > 0
               ? std::sqrt(norm(shear_stress(load)) * load.density) * load.face.cell_distance / load.viscosity
               : 0;
}

}  // namespace

std::string write_volume(SnapshotSeries& series, GlobalIndex step, double time, const Fields& flow,
                         const Case& settings) {
    const Mesh& mesh = flow.domain.mesh();
    const Medium medium = flow.medium;
    flow.refresh();
    const int columns = flow.eddy_variables.empty() ? 5 : int{kernels::STATE_RECORD};
    const std::vector<double> state = collect(
        flow, [](const Fields::Part& part) -> auto& { return part.states; }, kernels::STATE_RECORD, columns);
    const auto at = [&](std::size_t cell, int variable) { return state[cell * columns + variable]; };
    std::vector<CellField> fields{
        {"density", 1, [&](Index cell, int) { return medium.density(at(cell, 0)); }},
        {"velocity", 3, [&](Index cell, int axis) { return at(cell, 1 + axis); }},
        {"pressure", 1, [&](Index cell, int) { return at(cell, 4); }},
        {"temperature", 1, [&](Index cell, int) { return medium.temperature(at(cell, 0), at(cell, 4)); }},
    };
    if (medium.is_gas()) {
        fields.push_back({"mach", 1, [&](Index cell, int) {
                              return norm({at(cell, 1), at(cell, 2), at(cell, 3)}) /
                                     std::sqrt(settings.fluid.gamma * at(cell, 4) / at(cell, 0));
                          }});
    }
    std::vector<double> eddy_viscosity;
    if (flow.has_eddies) {
        eddy_viscosity = collect(
            flow, [](const Fields::Part& part) -> auto& { return part.eddies; }, kernels::EDDY_RECORD, 1);
        fields.push_back({"eddy_viscosity", 1, [&](Index cell, int) { return eddy_viscosity[cell]; }});
    }
    for (int i = 0; i < count_of(flow.eddy_variables); ++i)
        fields.push_back(
            {flow.eddy_variables[i], 1, [&, i](Index cell, int) { return at(cell, kernels::EDDY_SLOT + i); }});
    return series.write(step, {mesh.points, mesh.cell_nodes, mesh.dimension, time}, fields);
}

std::vector<Index> surface_boundaries(const Case& settings) {
    std::vector<Index> boundaries;
    for (Index i = 0; i < count_of(settings.boundaries); ++i) {
        const BoundaryType type = settings.boundaries[i].type;
        const bool is_summed = settings.reference && std::ranges::count(settings.reference->boundaries, i) > 0;
        if (type == BoundaryType::wall || type == BoundaryType::slip || is_summed) boundaries.push_back(i);
    }
    return boundaries;
}

std::string write_surface(SnapshotSeries& series, GlobalIndex step, double time, const Fields& flow,
                          const Case& settings) {
    const Communicator& world = flow.domain.world();
    const Mesh& mesh = flow.domain.mesh();
    const std::vector<Index> boundaries = surface_boundaries(settings);
    Surface surface = extract_surface(world, mesh, [&](Index i) { return std::ranges::binary_search(boundaries, i); });
    const std::vector<Vec3> points = keep_used_points(world, mesh, surface.nodes.values);
    const std::vector<FaceLoad> loads = loads_of_slice(flow, settings, boundaries);

    std::vector<CellField> fields{
        {"boundary", 1, [&](Index i, int) { return loads[i].face.boundary; }},
        {"density", 1, [&](Index i, int) { return loads[i].density; }},
        {"pressure", 1, [&](Index i, int) { return loads[i].pressure; }},
        {"temperature", 1, [&](Index i, int) { return loads[i].temperature; }},
        {"velocity", 3, [&](Index i, int axis) { return loads[i].velocity[axis]; }},
        {"shear_stress", 3, [&](Index i, int axis) { return shear_stress(loads[i])[axis]; }},
        {"heat_flux", 1, [&](Index i, int) { return loads[i].heat_flow / norm(loads[i].face.geometry.area); }},
        {"y_plus", 1, [&](Index i, int) { return y_plus(loads[i]); }},
    };
    if (settings.freestream && norm(settings.freestream->velocity) > 0) {
        const double ambient = settings.freestream->pressure;
        const double scale = dynamic_pressure(*settings.freestream);
        fields.push_back({"cp", 1, [=, &loads](Index i, int) { return (loads[i].pressure - ambient) / scale; }});
        fields.push_back(
            {"skin_friction", 3, [=, &loads](Index i, int axis) { return shear_stress(loads[i])[axis] / scale; }});
    }
    return series.write(step, {points, surface.nodes, mesh.dimension - 1, time}, fields);
}

}  // namespace bora
