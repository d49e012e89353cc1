#pragma once

#include <optional>

#include "mesh_io/surface.hpp"

namespace bora {

struct Rim {
    Vec3 place;
    Index boundary;  // that the surface meets there
};

// Collective. A place where the weighted faces have a free edge, other than on a boundary that `continues` them.
std::optional<Rim> find_rim(const Communicator& world, const Mesh& mesh, const Surface& surface,
                            std::span<const double> weights, const std::vector<bool>& continues);

}  // namespace bora
