// Gmsh's .msh files: the order of sections, and the names of groups.
#include <map>
#include <string>
#include <utility>

#include "mesh_io/formats/gmsh_version.hpp"
#include "mesh_io/formats/list.hpp"

namespace bora {
namespace {

using GroupNames = std::map<std::pair<int, GlobalIndex>, std::string>;  // by dimension and number

// This section is text in binary files too.
void read_names(InputFile& file, GroupNames& names) {
    file.next_line();
    for (auto left = file.number<GlobalIndex>(); left > 0; --left) {
        file.next_line();
        const int dimension = file.number<int>();
        const GlobalIndex group = std::abs(GlobalIndex{file.number<int>()});
        std::string_view name = trimmed(file.rest());
        if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
        names[{dimension, group}] = name;
    }
}

void note_once(bool& seen, const InputFile& file, std::string_view section) {
    if (seen) file.fail(fmt::format("a second ${} section: open the file in Gmsh and save it as one mesh", section));
    seen = true;
}

}  // namespace

MeshFile read_gmsh(const Communicator& world, const MeshPath& path) {
    GmshInput input(path);
    MeshFile mesh;
    const auto version = (input.major_version() == 2 ? gmsh_version_2 : gmsh_version_4)(world, input, mesh);
    GroupNames names;
    bool has_nodes = false;
    bool has_elements = false;
    for (std::string section = input.next_section(); !section.empty(); section = input.next_section()) {
        if (section == "PartitionedEntities") {
            input.fail("the mesh is partitioned, which Bora does by itself: mesh it again without Gmsh's -part option");
        }
        if (section == "PhysicalNames") {
            read_names(input, names);
        } else if (section == "Entities" && input.major_version() == 4) {
            version->read_entities();
        } else if (section == "Nodes" || section == "ParametricNodes") {
            note_once(has_nodes, input, section);
            version->read_nodes(section != "Nodes");
        } else if (section == "Elements") {
            note_once(has_elements, input, section);
            version->count_elements();
        } else {
            input.skip_section(section);
            continue;
        }
        input.end_section(section);
    }
    if (!has_nodes || !has_elements) {
        input.fail(fmt::format("the file ends without ${}: it is truncated, or nothing was meshed",
                               has_nodes ? "Elements" : "Nodes"));
    }
    for (const GlobalIndex group : version->read_elements()) {
        const std::string& name = names[{mesh.dimension - 1, group}];
        mesh.boundary_names.push_back(name.empty() ? std::to_string(group) : name);
    }
    return mesh;
}

}  // namespace bora
