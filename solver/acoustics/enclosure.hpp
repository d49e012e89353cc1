#pragma once

#include "mesh_io/geometry.hpp"
#include "solver/case/acoustics.hpp"
#include "solver/case/case.hpp"

namespace bora {

// Collective. For each cell of this rank's slice, the share of the permeable surfaces that hold its centre: they differ
// only in their end caps. The surface is then where the share changes, which is along faces of the mesh.
std::vector<double> enclosed_shares(const Communicator& world, const Mesh& mesh, const Case& settings,
                                    std::span<const Vec3> centers);

}  // namespace bora
