#pragma once

#include <span>
#include <vector>

#include "mesh_io/mesh.hpp"

namespace bora {

// Level one. Collective. The rank of each cell of this rank's slice, with parts in proportion to the ranks' speeds.
// With `keeps_lines`, cuts avoid the lines through thin cells (see line_weights.hpp).
std::vector<int> partition_among_ranks(const Communicator& world, const Mesh& mesh, std::span<const double> speeds,
                                       bool keeps_lines = false);

}  // namespace bora
