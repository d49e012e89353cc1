#pragma once

#include <vector>

#include "mesh_io/geometry.hpp"

namespace bora {

// Adds the two ends of every edge that has no length. `cells` are the mesh's own.
void find_collapsed_edges(const Mesh& mesh, const Elements& cells, std::vector<GlobalIndex>& pairs);

// Gives each cell that lists a node twice the shape that it really has. One that has none stays as it is.
// `before` are the cells before their nodes were welded.
void simplify_cells(Mesh& mesh, const Elements& before);

// The same for boundary faces, of which those without area are dropped.
void simplify_faces(MeshFile& file);

}  // namespace bora
