#include "solver/output/surface_files.hpp"

#include <tuple>

#include "mesh_io/surface.hpp"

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

std::vector<Index> surface_boundaries(const Case& settings) {
    std::vector<Index> boundaries;
    for (Index i = 0; i < count_of(settings.boundaries); ++i) {
        const BoundaryType type = settings.boundaries[i].type;
        const bool is_summed = settings.reference && std::ranges::count(settings.reference->boundaries, i) > 0;
        if (type == BoundaryType::wall || type == BoundaryType::slip || is_summed) boundaries.push_back(i);
    }
    return boundaries;
}

OwnedGrid surface_grid(const Communicator& world, const Mesh& mesh, const Case& settings) {
    const std::vector<Index> boundaries = surface_boundaries(settings);
    Surface surface = extract_surface(world, mesh, [&](Index i) { return std::ranges::binary_search(boundaries, i); });
    std::vector<Vec3> points = keep_used_points(world, mesh, surface.nodes.values);
    return {std::move(points), std::move(surface.nodes)};
}

SurfaceLoads surface_loads(const Fields& flow, const Case& settings) {
    std::vector<FaceLoad> loads;
    for_each_load(flow, settings, surface_boundaries(settings), [&](const FaceLoad& load) { loads.push_back(load); });
    const Distribution& cells = flow.domain.mesh().cells;
    loads = flow.domain.world().send_each(std::move(loads),
                                          [&](const FaceLoad& load) { return cells.rank_of(load.face.cell); });
    std::ranges::sort(loads, {}, [](const FaceLoad& load) { return std::tie(load.face.cell, load.face.face); });
    return std::make_shared<const std::vector<FaceLoad>>(std::move(loads));
}

std::vector<CellField> load_fields(const SurfaceLoads& loads, const Case& settings) {
    std::vector<CellField> fields;
    const auto add = [&](const char* name, auto of_load) {
        fields.push_back({name, 1, [=](Index i, int) { return std::invoke(of_load, (*loads)[i]); }});
    };
    const auto add_vector = [&](const char* name, auto of_load) {
        fields.push_back({name, 3, [=](Index i, int axis) { return std::invoke(of_load, (*loads)[i])[axis]; }});
    };
    add("boundary", [](const FaceLoad& load) { return load.face.boundary; });
    add("density", &FaceLoad::density);
    add("pressure", &FaceLoad::pressure);
    add("temperature", &FaceLoad::temperature);
    add_vector("velocity", &FaceLoad::velocity);
    add_vector("shear_stress", shear_stress);
    add("heat_flux", [](const FaceLoad& load) { return load.heat_flow / norm(load.face.geometry.area); });
    add("y_plus", y_plus);
    if (settings.freestream && norm(settings.freestream->velocity) > 0) {
        const double ambient = settings.freestream->pressure;
        const double scale = dynamic_pressure(*settings.freestream);
        add("cp", [=](const FaceLoad& load) { return (load.pressure - ambient) / scale; });
        add_vector("skin_friction", [=](const FaceLoad& load) { return shear_stress(load) / scale; });
    }
    return fields;
}

}  // namespace bora
