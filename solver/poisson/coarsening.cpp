#include "solver/poisson/coarsening.hpp"

#include <numeric>

namespace bora {
namespace {

constexpr double strong_share = 0.25;  // of the row's strongest coupling
constexpr double damping = 2.0 / 3;
constexpr GlobalIndex least_rows_a_rank = 500;
constexpr Index unassigned = -1;

struct Link {
    Index row;  // as LocalColumns numbers it
    double strength;
};

Ragged<Link> strong_links(const SparseRows& matrix, std::span<const Index> columns) {
    Ragged<Link> links;
    links.values.reserve(columns.size());
    for (Index row = 0; row < matrix.size(); ++row) {
        double strongest = 0;
        for (const auto& entry : matrix.entries[row]) strongest = std::max(strongest, -entry.value);
        for (std::size_t k = matrix.entries.starts[row]; k < matrix.entries.starts[row + 1]; ++k) {
            const double strength = -matrix.entries.values[k].value;
            if (strength > strong_share * strongest) links.values.push_back({columns[k], strength});
        }
        links.end_row();
    }
    return links;
}

// A row whose strong neighbours are all free gathers them. The rest join their strongest neighbour, and a row with
// no neighbour is left to the smoother.
std::vector<Index> aggregate(const Ragged<Link>& links, std::vector<Index>& roots) {
    const Index count = count_of(links);
    std::vector<Index> groups(count, unassigned);
    const auto is_taken = [&](const Link& link) { return link.row < count && groups[link.row] != unassigned; };
    for (Index row = 0; row < count; ++row) {
        if (groups[row] != unassigned || links[row].empty() || std::ranges::any_of(links[row], is_taken)) continue;
        groups[row] = count_of(roots);
        for (const Link& link : links[row]) {
            if (link.row < count) groups[link.row] = groups[row];
        }
        roots.push_back(row);
    }
    std::vector<Index> joined = groups;
    for (Index row = 0; row < count; ++row) {
        if (groups[row] != unassigned || links[row].empty()) continue;
        const auto pull = [&](const Link& link) { return is_taken(link) ? link.strength : 0; };
        joined[row] = groups[std::ranges::max(links[row], {}, pull).row];
    }
    return joined;
}

// One Jacobi step on the aggregates' indicator functions, with the weak couplings moved to the diagonal.
Ragged<SparseRows::Entry> smoothed(const SparseRows& matrix, const Ragged<Link>& links,
                                   std::span<const GlobalIndex> groups) {
    Ragged<SparseRows::Entry> weights;
    weights.values.reserve(links.values.size());
    for (Index row = 0; row < matrix.size(); ++row) {
        double diagonal = 0;
        for (const auto& entry : matrix.entries[row]) diagonal += entry.value;
        diagonal = std::max(diagonal, 0.0);
        for (const Link& link : links[row]) diagonal += link.strength;
        if (groups[row] != unassigned) add_to_open_row(weights, groups[row], 1 - damping);
        for (const Link& link : links[row]) {
            if (groups[link.row] != unassigned)
                add_to_open_row(weights, groups[link.row], damping * link.strength / diagonal);
        }
        weights.end_row();
    }
    return weights;
}

}  // namespace

Interpolation coarsen(const Communicator& world, const SparseRows& matrix, int stride) {
    LocalColumns local(matrix.columns);
    const Ragged<Link> links = strong_links(matrix, local.add(matrix.entries));
    Interpolation result{.stride = stride};
    const std::vector<Index> own_groups = aggregate(links, result.roots);

    const std::vector<GlobalIndex> counts = world.gather(GlobalIndex{count_of(result.roots)});
    const auto rows_below = [&](int rank) {
        return std::reduce(counts.begin(), counts.begin() + std::min(rank, world.size()));
    };
    const GlobalIndex total = rows_below(world.size());
    const auto is_spread_thin = [&] { return total * result.stride < least_rows_a_rank * world.size(); };
    if (4 * total > 3 * matrix.rows.total() && result.stride < world.size()) result.stride *= 2;  // cuts hold it up
    while (result.stride < world.size() && is_spread_thin()) result.stride *= 2;
    if (result.stride != stride) result.roots.clear();

    const GlobalIndex first = rows_below(world.rank());
    std::vector<GlobalIndex> groups(own_groups.size());
    std::ranges::transform(own_groups, groups.begin(),
                           [&](Index group) { return group == unassigned ? unassigned : first + group; });
    const GlobalIndex kept = world.rank() % result.stride == 0 ? rows_below(world.rank() + result.stride) - first : 0;
    result.prolongation = {matrix.rows, Distribution(world, kept),
                           smoothed(matrix, links, local.extend(world, std::move(groups)))};
    return result;
}

}  // namespace bora
