#pragma once

#include "mesh_io/formats/cgns_zone.hpp"

namespace bora {

// Collective. Passes an unstructured zone's cells of every kind through the share, and adds this rank's.
void read_cgns_elements(const Communicator& world, const CgnsZone& zone, Share& share, MeshFile& mesh);

}  // namespace bora
