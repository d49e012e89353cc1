#pragma once

#include <map>
#include <string>
#include <vector>

#include "mesh_io/shape.hpp"
#include "support/index.hpp"
#include "support/ragged.hpp"
#include "support/vec3.hpp"

namespace bora {

constexpr const char* unnamed_boundary = "unnamed";

// One rank's slice of a mesh as its file states it. Rank after rank, the slices list every node, cell and boundary
// face once, in an order that does not depend on the number of ranks.
struct MeshFile {
    std::string name;   // for messages
    int dimension = 0;  // of the cells; z is 0 in 2D

    std::vector<GlobalIndex> node_tags;  // the file's own node numbers: not negative, in any order, with gaps
    std::vector<Vec3> points;

    std::vector<Shape> shapes;
    Ragged<GlobalIndex> cell_nodes;  // tags, in rows as cell_faces.hpp describes

    std::vector<std::string> boundary_names;  // distinct, and the same on every rank
    std::vector<Index> face_boundaries;       // positions in boundary_names
    Ragged<GlobalIndex> face_nodes;           // tags of the corners, in either direction unless:
    bool faces_are_sided = false;             // each runs as its cell's own does, so two may lie back to back as a wall
    std::map<std::string, std::string> boundary_kinds;  // by name: the file's word for it, such as "wall", if any

    // How a mesh of several parts is to be joined.
    std::vector<GlobalIndex> joined_nodes;  // tags, two by two, that stand for one node
    std::vector<std::string> seam_names;  // boundaries whose faces are interior where they coincide; same on every rank
};

}  // namespace bora
