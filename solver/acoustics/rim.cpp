#include "solver/acoustics/rim.hpp"

#include <map>
#include <set>

namespace bora {
namespace {

// In 2D, a node.
struct RimEdge {
    GlobalIndex low, high;
    double weight;   // signed by the direction, so that it cancels inside a surface
    Index boundary;  // of a face that is no part of the surface, or -1
};

void add_edges(std::span<const GlobalIndex> nodes, double weight, Index boundary, std::vector<RimEdge>& edges) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const GlobalIndex from = nodes[i], to = nodes.size() == 2 ? from : nodes[(i + 1) % nodes.size()];
        const bool ascends = nodes.size() == 2 ? i == 0 : from < to;
        edges.push_back({std::min(from, to), std::max(from, to), ascends ? weight : -weight, boundary});
    }
}

}  // namespace

std::optional<Rim> find_rim(const Communicator& world, const Mesh& mesh, const Surface& surface,
                            std::span<const double> weights, const std::vector<bool>& continues) {
    std::vector<RimEdge> edges;
    std::set<std::pair<GlobalIndex, int>> members;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        add_edges(surface.nodes[i], weights[i], -1, edges);
        members.emplace(surface.faces[i].cell, surface.faces[i].face);
    }
    const Surface boundaries = extract_surface(world, mesh, [](Index) { return true; });
    for (std::size_t i = 0; const Surface::Face& face : boundaries.faces) {
        const bool is_member = members.contains({face.cell, face.face}) && !continues[face.boundary];
        if (!is_member) add_edges(boundaries.nodes[i], 0, face.boundary, edges);
        ++i;
    }
    edges = world.send_each(std::move(edges), [&](const RimEdge& edge) { return mesh.nodes.rank_of(edge.low); });

    std::map<std::pair<GlobalIndex, GlobalIndex>, RimEdge> sums;
    for (const RimEdge& edge : edges) {
        RimEdge& sum = sums.try_emplace({edge.low, edge.high}, RimEdge{edge.low, edge.high, 0, -1}).first->second;
        sum.weight += edge.weight;
        if (edge.boundary >= 0 && (sum.boundary < 0 || continues[edge.boundary])) sum.boundary = edge.boundary;
    }
    std::optional<Rim> own;
    for (const auto& [nodes, sum] : sums) {
        if (!own && std::abs(sum.weight) > 1e-9 && sum.boundary >= 0 && !continues[sum.boundary])
            own = Rim{mesh.points[sum.low - mesh.nodes.first()], sum.boundary};
    }
    for (const std::optional<Rim>& rim : world.gather(own)) {
        if (rim) return rim;
    }
    return {};
}

}  // namespace bora
