#pragma once

#include <span>
#include <vector>

#include "partition/cell_layout.hpp"

namespace bora {

// What a subdomain sends to the others, or receives from them: slots, peer after peer, in the same order on both sides.
struct HaloList {
    struct Link {
        int rank, device;
        IndexRange items;  // positions in `slots`
    };

    std::vector<Index> slots;
    std::vector<Link> links;
};

struct HaloPlan {
    HaloList sends, receives;
};

// Where an item lives.
struct HaloOwner {
    int rank = 0, device = 0;
    Index item = 0;
};

// A device wants a copy of another's item in one of its slots.
struct HaloRequest {
    HaloOwner owner;
    int rank, device;
    Index slot;
};

// Collective. A plan for each of this rank's devices, which lists what is sent by the owners' `item`.
std::vector<HaloPlan> plan_halos(const Communicator& world, std::vector<HaloRequest> requests, std::size_t devices);

// Collective. A plan for each of this rank's subdomains; `devices` has the device of each of its own cells.
std::vector<HaloPlan> plan_halos(const Communicator& world, const Distribution& slices, const RankMesh& mesh,
                                 std::span<const int> devices, std::span<const CellLayout> layouts);

}  // namespace bora
