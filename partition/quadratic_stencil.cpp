#include "partition/quadratic_stencil.hpp"

#include <algorithm>

#include "partition/least_squares.hpp"

namespace bora {
namespace {

// In one dimension the gain is 0.5, and 1.5 beside a boundary.
constexpr double good_gain = 1.6;
constexpr double highest_gain = 4;

// On a lattice, the face neighbours alone give the best values; the others are there for the mixed terms.
constexpr double lattice_trust = 0.1;

// Twice the unknowns, or nearly.
std::size_t least_members(int dimension) { return dimension == 2 ? 9 : 18; }

}  // namespace

bool QuadraticStencil::choose(Index cell) {
    members_.clear();
    patches_.clear();
    trust_.clear();
    faces_.clear();
    for (int face = 0; face < count_of(mesh_.across[cell]); ++face) {
        const Polygon corners = mesh_.face(cell, face);
        const FaceGeometry geometry = face_geometry(corners);
        faces_.push_back({geometry.center - mesh_.geometry[cell].center, face_spread(corners, geometry)});
    }
    walk_.start(cell);
    walk_.add_layer();
    const std::size_t first_end = walk_.members().size();
    walk_.add_layer();
    const std::size_t second_end = walk_.members().size();
    const auto second_layer = walk_.members().subspan(first_end);
    for (const auto& visit : walk_.members().first(first_end)) add(visit, 1);

    const Shape shape = mesh_.shapes[cell];
    if (shape == Shape::quadrilateral || shape == Shape::hexahedron) {
        for (const auto& visit : second_layer) {
            if (visit.ways > 1) add(visit, lattice_trust);
        }
        if (first_end == faces_.size() && gain() < good_gain / 2) return true;
        for (const auto& visit : second_layer) {
            if (visit.ways == 1) add(visit, lattice_trust);
        }
    } else if (second_end > 2 * least_members(mesh_.dimension)) {
        add_nearest(second_layer, least_members(mesh_.dimension));
        if (gain() < good_gain) return true;
        add_nearest(second_layer, second_end);
    } else {
        for (const auto& visit : second_layer) add(visit, 1);
    }
    if (members_.size() >= least_members(mesh_.dimension) && gain() < good_gain) return true;

    walk_.add_layer();
    const auto third_layer = walk_.members().subspan(second_end);
    add_nearest(third_layer, least_members(mesh_.dimension));
    if (gain() < good_gain) return true;
    add_nearest(third_layer, 2 * least_members(mesh_.dimension));
    return gain() < highest_gain;
}

void QuadraticStencil::add(const StencilWalk::Visit& visit, double trust) {
    Patch patch{visit.offset, spreads_[visit.cell]};
    if (visit.path != 0) std::ranges::transform(patch.spread.axes, patch.spread.axes.begin(), table_.turn(visit.path));
    members_.push_back(visit);
    patches_.push_back(patch);
    trust_.push_back(trust);
}

// Until there are `wanted` members. Cells that are equally near come all or none, so no side is favoured.
void QuadraticStencil::add_nearest(std::span<const StencilWalk::Visit> candidates, std::size_t wanted) {
    if (members_.size() >= wanted) return;
    std::vector<Vec3> points(walk_.corners().begin(), walk_.corners().end());
    for (const Patch& patch : patches_) points.push_back(patch.offset);
    const PrincipalAxes frame = principal_axes(mesh_.dimension, points);
    const auto distance_to = [&](const StencilWalk::Visit& visit) { return norm(frame.rounded(visit.offset)); };
    std::vector<StencilWalk::Visit> fresh;
    std::vector<double> distances;
    for (const auto& visit : candidates) {
        if (std::ranges::count(members_, visit.offset, &StencilWalk::Visit::offset) > 0) continue;
        fresh.push_back(visit);
        distances.push_back(distance_to(visit));
    }
    if (fresh.empty()) return;
    const auto last =
        distances.begin() + static_cast<std::ptrdiff_t>(std::min(wanted - members_.size(), fresh.size()) - 1);
    std::ranges::nth_element(distances, last);
    for (const auto& visit : fresh) {
        if (distance_to(visit) <= *last * (1 + 1e-6)) add(visit, 1);
    }
}

double QuadraticStencil::gain() {
    fit_.fit(mesh_.dimension, spreads_[walk_.cell()], walk_.corners(), patches_, trust_, faces_);
    return fit_.gain;
}

}  // namespace bora
