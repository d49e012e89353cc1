#include "solver/statistics/cell_groups.hpp"

namespace bora {
namespace {

using Keys = std::vector<GlobalIndex>;

// Places along an axis are whole numbers of this share of the mesh's extent, so that round-off does not part a layer.
constexpr double resolution = 1e-9;

Keys places_along(const CellBoxes& boxes, int axis) {
    const double unit = resolution * (boxes.upper[axis] - boxes.lower[axis]);
    Keys places;
    places.reserve(boxes.cells.size());
    for (const CellGeometry& cell : boxes.cells)
        places.push_back(std::llround((cell.center[axis] - boxes.lower[axis]) / unit));
    return places;
}

Keys distinct(Keys keys) {
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

// The different keys of all ranks, unless there are too many.
std::optional<Keys> gather_distinct(const Communicator& world, const Keys& keys, double most) {
    const Keys own = distinct(world.send_each(distinct(keys), [&](GlobalIndex key) { return key % world.size(); }));
    if (static_cast<double>(world.sum(GlobalIndex{count_of(own)})) > most) return {};
    return distinct(world.gather_rows<GlobalIndex>(own).values);
}

// Numbers the cells' groups once more, now also by their places among the edges.
void subdivide(Keys& groups, const Keys& places, const Keys& edges) {
    for (std::size_t cell = 0; cell < groups.size(); ++cell) {
        groups[cell] =
            groups[cell] * (count_of(edges) + 1) + (std::ranges::upper_bound(edges, places[cell]) - edges.begin());
    }
}

// About the number of layers, or a few times more: each cell counts as the share of a layer that its box spans.
double count_layers(const Communicator& world, const CellBoxes& boxes, const std::vector<int>& homogeneous_axes) {
    std::array<PreciseSum, 1> own;
    for (const Vec3& extent : boxes.extents) {
        double share = 1;
        for (const int axis : homogeneous_axes) share *= extent[axis] / (boxes.upper[axis] - boxes.lower[axis]);
        own[0] += share;
    }
    return world.sum(own)[0];
}

std::optional<CellGroups> find_layers(const Communicator& world, const CellBoxes& boxes,
                                      const std::vector<int>& kept_axes, double most) {
    Keys groups(boxes.cells.size());
    for (const int axis : kept_axes) {
        const Keys places = places_along(boxes, axis);
        const auto levels = gather_distinct(world, places, 2 * most);
        if (!levels) return {};
        Keys edges;
        for (std::size_t i = 1; i < levels->size(); ++i) {
            if ((*levels)[i] > (*levels)[i - 1] + 1) edges.push_back((*levels)[i]);
        }
        subdivide(groups, places, edges);
    }
    const auto used = gather_distinct(world, groups, most);
    if (!used) return {};
    CellGroups layers{count_of(*used), {}, true};
    for (const GlobalIndex group : groups)
        layers.of_cell.push_back(static_cast<Index>(std::ranges::lower_bound(*used, group) - used->begin()));
    return layers;
}

// By bisection, all edges at once.
Keys even_edges(const Communicator& world, Keys places, GlobalIndex bins) {
    std::ranges::sort(places);
    const auto total = static_cast<double>(world.sum(GlobalIndex{count_of(places)}));
    Keys edges(bins - 1);
    for (GlobalIndex step = GlobalIndex{1} << 30; step > 0; step /= 2) {
        std::vector<PreciseSum> own(edges.size());
        for (std::size_t i = 0; i < edges.size(); ++i)
            own[i] += static_cast<double>(std::ranges::lower_bound(places, edges[i] + step) - places.begin());
        const std::vector<double> below = world.sum(own);
        for (Index i = 0; i < count_of(edges); ++i) {
            if (below[i] * static_cast<double>(bins) <= total * (i + 1)) edges[i] += step;
        }
    }
    for (GlobalIndex& edge : edges) --edge;  // it stopped at a cell, whose layer may have others just below
    return edges;
}

}  // namespace

CellGroups group_cells(const Communicator& world, const CellBoxes& boxes, const std::vector<int>& homogeneous_axes,
                       const std::vector<int>& kept_axes, std::optional<GlobalIndex> bins) {
    if (!bins) {
        const double most = 2 * count_layers(world, boxes, homogeneous_axes) + 1;
        if (const auto layers = find_layers(world, boxes, kept_axes, most)) return *layers;
    }
    Keys groups(boxes.cells.size());
    Index count = 1;
    for (const int axis : kept_axes) {
        const GlobalIndex natural = std::llround((boxes.upper[axis] - boxes.lower[axis]) / boxes.spacing[axis]);
        const Keys places = places_along(boxes, axis);
        const Keys edges = even_edges(world, places, bins.value_or(std::max<GlobalIndex>(natural, 1)));
        subdivide(groups, places, edges);
        count *= count_of(edges) + 1;
    }
    return {count, {groups.begin(), groups.end()}, false};
}

}  // namespace bora
