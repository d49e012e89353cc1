// CGNS files, in ADF or HDF5: lists the zones one after another, with what is needed to join them.
#include <set>

#include "mesh_io/formats/cgns_boundaries.hpp"
#include "mesh_io/formats/cgns_connections.hpp"
#include "mesh_io/formats/cgns_polyhedra.hpp"
#include "mesh_io/formats/cgns_sides.hpp"
#include "mesh_io/formats/list.hpp"

namespace bora {
namespace {

// Zones of a lower dimension, such as surfaces saved for plotting, are no part of the mesh.
std::vector<CgnsZone> find_zones(const CgnsNode& root) {
    const std::vector<CgnsNode> bases = root.children("CGNSBase_t");
    const auto dimension_of = [](const CgnsNode& base) {
        return base.children("Zone_t").empty() ? 0 : base.integers({0, 1})[0];
    };
    GlobalIndex highest = 0;
    for (const CgnsNode& base : bases) highest = std::max(highest, dimension_of(base));
    std::vector<CgnsZone> zones;
    for (const CgnsNode& base : bases) {
        if (dimension_of(base) < highest) continue;
        for (CgnsNode& zone : base.children("Zone_t")) zones.emplace_back(std::move(zone), base.name(), highest);
    }
    if (zones.empty()) root.fail("the file has no zone, so it holds no mesh");
    int dimension = 0;
    for (const CgnsZone& zone : zones) dimension = std::max(dimension, zone.census.dimension());
    std::erase_if(zones, [&](const CgnsZone& zone) { return zone.census.dimension() < dimension; });
    return zones;
}

std::vector<CgnsPatch> read_conditions(const CgnsZone& zone) {
    std::vector<CgnsPatch> patches;
    for (const CgnsNode& conditions : zone.node.children("ZoneBC_t")) {
        for (const CgnsNode& node : conditions.children("BC_t")) patches.emplace_back(node, zone);
    }
    return patches;
}

using Kinds = std::map<std::string, std::string>;

Kinds read_family_kinds(const CgnsNode& root) {
    Kinds kinds;
    for (const CgnsNode& base : root.children("CGNSBase_t")) {
        for (const CgnsNode& family : base.children("Family_t")) {
            for (const CgnsNode& kind : family.children("FamilyBC_t")) kinds[family.name()] = kind.text_if_any();
        }
    }
    return kinds;
}

std::string kind_of(const CgnsPatch& patch, const Kinds& of_families) {
    if (patch.is_periodic) return "periodic";
    const std::string own = patch.node.text_if_any();
    return own == "FamilySpecified" && of_families.contains(patch.name) ? of_families.at(patch.name) : own;
}

}  // namespace

MeshFile read_cgns(const Communicator& world, const MeshPath& path) {
    const CgnsFile file(path);
    std::vector<CgnsZone> zones = find_zones(file.root());
    Census census;
    GlobalIndex node_count = 0;
    for (CgnsZone& zone : zones) {
        if (zone.census.cells().elements == 0) zone.node.fail("the zone has no cells");
        census.add(zone.census);
        zone.nodes_before = node_count;
        node_count += zone.vertices.size();
    }

    MeshFile mesh;
    Share nodes = reserve_nodes(world, mesh, node_count);
    Share cells = reserve_cells(world, mesh, census);
    Share faces(world, census.faces().elements);
    CgnsConnections connections = read_cgns_connections(world, zones);
    const auto family_kinds = read_family_kinds(file.root());
    std::set<std::string> patch_names;
    for (std::size_t number = 0; number < zones.size(); ++number) {
        const CgnsZone& zone = zones[number];
        zone.read_nodes(nodes, mesh);
        std::vector<CgnsPatch> patches = read_conditions(zone);
        patches.insert(patches.end(), connections.periodic[number].begin(), connections.periodic[number].end());
        for (const CgnsPatch& patch : patches) {
            patch_names.insert(patch.name);
            mesh.boundary_kinds[patch.name] = kind_of(patch, family_kinds);
        }
        if (zone.is_structured()) {
            zone.read_cells(cells, mesh);
            read_cgns_sides(zone, patches, faces, mesh);
        } else {
            const Index first_cell = count_of(mesh.shapes);
            read_cgns_elements(world, zone, cells, mesh);
            read_cgns_boundaries(world, zone, patches, first_cell, faces, mesh);
        }
    }

    mesh.joined_nodes = std::move(connections.joined_nodes);
    // In a lone unstructured zone, two nodes in one place are meant to be two.
    if (!connections.is_complete && (zones.size() > 1 || zones[0].is_structured())) {
        mesh.seam_names = mesh.boundary_names;
        mesh.seam_names.emplace_back(unnamed_boundary);
        std::erase_if(mesh.seam_names, [&](const std::string& name) { return patch_names.contains(name); });
    }
    return mesh;
}

}  // namespace bora
