#pragma once

#include <vector>

#include "mesh_io/geometry.hpp"

namespace bora {

struct MirrorPlane {
    Index boundary = -1;
    Vec3 point, normal;

    [[nodiscard]] Transform reflection() const;

    // How far a face's corners are off the plane, as an angle seen from `point`.
    [[nodiscard]] double misfit(const Polygon& face) const;
};

// Collective. The planes that a symmetry boundary is made of. Throws InputError if it is curved.
std::vector<MirrorPlane> find_mirror_planes(const Communicator& world, const Mesh& mesh, Index boundary);

// Collective. None unless all of the boundary lies in one plane.
std::optional<MirrorPlane> find_only_plane(const Communicator& world, const Mesh& mesh, Index boundary);

}  // namespace bora
