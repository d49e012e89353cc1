#include "mesh_io/point_matching.hpp"

#include <algorithm>
#include <limits>
#include <nanoflann.hpp>

namespace bora {
namespace {

// Space cut into a slab for each rank.
class Slabs {
public:
    Slabs(const Communicator& world, const std::vector<Landmark>& points) : count_(world.size()) {
        double highest = -lowest_;
        for (const Landmark& point : points) {
            lowest_ = std::min(lowest_, height(point));
            highest = std::max(highest, height(point));
        }
        lowest_ = world.min(lowest_);
        thickness_ = std::max((world.max(highest) - lowest_) / count_, std::numeric_limits<double>::min());
    }

    [[nodiscard]] int rank_of(const Landmark& point, double above = 0) const {
        return static_cast<int>(std::clamp((height(point) + above - lowest_) / thickness_, 0.0, count_ - 1.0));
    }

private:
    static double height(const Landmark& point) { return skew_height(point.position); }

    int count_;
    double lowest_ = std::numeric_limits<double>::max();
    double thickness_ = 0;
};

// The interface that nanoflann reads.
struct Cloud {
    std::vector<Landmark> points;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] double kdtree_get_pt(std::size_t point, std::size_t axis) const {
        return points[point].position[static_cast<int>(axis)];
    }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*bounds*/) const {
        return false;
    }
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 3>;

Cloud spread(const Communicator& world, const Slabs& slabs, const std::vector<Landmark>& candidates) {
    std::vector<std::vector<Landmark>> by_rank(world.size());
    for (const Landmark& point : candidates) {
        for (int rank = slabs.rank_of(point, -point.reach); rank <= slabs.rank_of(point, point.reach); ++rank) {
            by_rank[rank].push_back(point);
        }
    }
    Ragged<Landmark> outgoing;
    for (const auto& row : by_rank) outgoing.push_back(row);
    return {world.exchange(std::move(outgoing)).values};
}

Landmark nearest(const Tree& tree, const Cloud& cloud, const Landmark& seeker, OwnNumber own_number) {
    const std::array position{seeker.position.x, seeker.position.y, seeker.position.z};
    std::array<std::uint32_t, 2> found{};
    std::array<double, 2> distances_squared{};
    const std::size_t count =
        cloud.points.empty() ? 0 : tree.knnSearch(position.data(), 2, found.data(), distances_squared.data());
    for (std::size_t i = 0; i < count; ++i) {
        const Landmark& candidate = cloud.points[found[i]];
        if (own_number == OwnNumber::excluded && candidate.number == seeker.number) continue;
        if (std::sqrt(distances_squared[i]) <= std::min(seeker.reach, candidate.reach)) return candidate;
    }
    return {};
}

}  // namespace

std::vector<Landmark> match_points(const Communicator& world, const std::vector<Landmark>& seekers,
                                   const std::vector<Landmark>& candidates, OwnNumber own_number) {
    const Slabs slabs(world, seekers);
    const Cloud cloud = spread(world, slabs, candidates);
    const Tree tree(3, cloud);
    return world.ask(
        std::span(seekers), [&](const Landmark& seeker) { return slabs.rank_of(seeker); },
        [&](const Landmark& seeker) { return nearest(tree, cloud, seeker, own_number); });
}

}  // namespace bora
