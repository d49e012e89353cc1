#pragma once

#include <functional>

#include "solver/domain/subdomain.hpp"

namespace bora {

// The constant matrices of one subdomain. They share a pattern: a row for each own cell, an entry for each neighbour.
struct Couplings {
    Subdomain::Rows links;               // a neighbour across a rotation is one of the subdomain's images
    DeviceArray<kernels::scalar> areas;  // packed; out of the row's cell
    DeviceArray<float> shares;           // of the row's cell in the face's velocity: its part of the face's volume
    DeviceArray<float> conductances;     // area over distance, for the Laplacian
    DeviceArray<float> skews;            // packed: the area that the conductance misses; empty if none does
    DeviceArray<float> asides;  // packed: from the point that the shares interpolate to the face's centre; empty if all
                                // are on its normal
    DeviceArray<float> lifts;   // the work of buoyancy on the way to the neighbour, for each degree

    Subdomain::Rows rim;          // each cell's boundary faces; padding names a face past the last
    DeviceArray<float> openings;  // for each boundary face: its conductance if it holds a pressure, or 0
    bool has_skewed_rim = false;

    // `stiffenings` are those of own cells and the halo.
    Couplings(const Subdomain& subdomain, std::span<const double> stiffenings, Vec3 lift,
              const std::function<bool(const Subdomain::BoundaryFace&)>& is_open);

private:
    void describe_rim(const Subdomain& subdomain, std::span<const double> stiffenings,
                      const std::function<bool(const Subdomain::BoundaryFace&)>& is_open);
};

// For each own slot, the factor on its faces' conductances that keeps the projection from amplifying any velocity.
// It is 1 in all but flat tetrahedra and the like.
std::vector<double> find_stiffenings(const Subdomain& subdomain);

}  // namespace bora
