#pragma once

#include <cstdint>
#include <vector>

#include "partition/rank_mesh.hpp"

namespace bora {

// For each entry of `across`, what it costs to cut that face, over a plain one. An implicit solver needs the lines
// through a stack of thin cells whole, so a face is dear if it is one of the two that both its cells have far larger
// than their others. No weights at all stand for ones.
using LineWeights = std::vector<std::uint8_t>;

// Collective, for this rank's slice.
LineWeights weigh_lines(const Communicator& world, const Mesh& mesh);

// For the own cells. Faces to other ranks' cells are plain.
LineWeights weigh_lines(const RankMesh& mesh);

}  // namespace bora
