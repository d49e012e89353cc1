#pragma once

#include "mesh_io/mesh.hpp"

namespace bora {

// The translations by which the mesh repeats, one for each pair of boundaries.
inline std::vector<Vec3> periodic_shifts(const Mesh& mesh) {
    std::vector<Vec3> shifts;
    for (Index i = 0; i < count_of(mesh.boundaries); ++i) {
        const auto& link = mesh.boundaries[i].periodic;
        if (link && link->partner < i && !link->from_partner.turns()) shifts.push_back(link->from_partner.shift);
    }
    return shifts;
}

// The mesh's period along each axis, or 0. Throws InputError if it repeats in any other way.
inline Vec3 periods_along_axes(const Mesh& mesh, const std::string& asker) {
    Vec3 periods;
    for (const MeshBoundary& boundary : mesh.boundaries) {
        if (!boundary.periodic) continue;
        const Transform& move = boundary.periodic->from_partner;
        const double length = norm(move.shift);
        const auto share = [&](int axis) { return std::abs(move.shift[axis]); };
        const int axis = std::ranges::max(std::array{0, 1, 2}, {}, share);
        if (move.turns() || share(axis) < (1 - 1e-10) * length) {
            throw InputError("{}: periodic boundaries must be a shift along x, y or z apart, and '{}' is not", asker,
                             boundary.name);
        }
        periods[axis] = length;
    }
    return periods;
}

}  // namespace bora
