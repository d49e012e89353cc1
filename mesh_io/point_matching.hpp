#pragma once

#include <vector>

#include "support/communicator.hpp"
#include "support/vec3.hpp"

namespace bora {

// For sorting points, along a direction so skew that no plane of a mesh is likely to have one height.
inline double skew_height(Vec3 point) { return dot(point, unit({1, 0.7548777, 0.5698403})); }

struct Landmark {
    GlobalIndex number = -1;
    Vec3 position;
    double reach = 0;
};

// Whether a seeker may find a candidate of its own number.
enum class OwnNumber { allowed, excluded };

// Collective. For each seeker, the nearest of all ranks' candidates, or number -1 if it is not within the reach of
// both.
std::vector<Landmark> match_points(const Communicator& world, const std::vector<Landmark>& seekers,
                                   const std::vector<Landmark>& candidates, OwnNumber own_number = OwnNumber::allowed);

}  // namespace bora
