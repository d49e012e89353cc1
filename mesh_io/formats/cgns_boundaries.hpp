#pragma once

#include <span>

#include "mesh_io/formats/cgns_patch.hpp"

namespace bora {

// Collective. Adds an unstructured zone's face elements, named by its patches or else by their sections. If it has
// none, the patches name faces of its cells, which are the mesh's from `first_cell` on.
void read_cgns_boundaries(const Communicator& world, const CgnsZone& zone, std::span<const CgnsPatch> patches,
                          Index first_cell, Share& faces, MeshFile& mesh);

}  // namespace bora
