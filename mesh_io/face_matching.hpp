#pragma once

#include <array>
#include <span>
#include <vector>

#include "mesh_io/mesh.hpp"

namespace bora {

// One side's account of a face: a cell's, or a boundary's.
struct FaceClaim {
    static constexpr std::size_t sided = 1;  // as the `face` of a boundary's claim: it is for one side only

    std::array<GlobalIndex, max_face_nodes> nodes;  // ascending, then -1; of a larger face, three and a hash of all
    GlobalIndex cell : 37;                          // -1 for a boundary's claim
    std::uint64_t face : 10;
    std::uint64_t ascends : 1;  // which way round the corners run: two cells must differ in it
    std::uint64_t boundary : 16;

    FaceClaim() = default;
    FaceClaim(std::span<const GlobalIndex> corners, Across claimant);
};

// Collective. Brings the claims to each face together, wherever they were made, and sets mesh.across for the cells
// among them. A face of one cell that no boundary claims gets `default_boundary`.
void match_faces(const Communicator& world, Mesh& mesh, std::vector<FaceClaim> claims, Index default_boundary);

}  // namespace bora
