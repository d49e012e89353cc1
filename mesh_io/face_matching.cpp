#include "mesh_io/face_matching.hpp"

#include <xxhash.h>

#include <algorithm>
#include <compare>

#include "support/held_failure.hpp"

namespace bora {
namespace {

struct Verdict {
    Across side;  // with a boundary, this only reports a tag between two cells
    Across beyond;
};

class Judge {
public:
    Judge(const Mesh& mesh, Index default_boundary, std::size_t claims)
        : mesh_(mesh), default_boundary_(default_boundary) {
        verdicts_.reserve(claims);
    }

    // All claims to one face, those of cells first.
    void settle(std::span<const FaceClaim> claims) {
        const auto cells = std::ranges::count_if(claims, [](const FaceClaim& claim) { return claim.cell >= 0; });
        if (cells == 0) refuse(claims[0], fmt::format("of boundary '{}' belongs to no cell", name(claims[0])));
        if (cells > 2) refuse(claims[0], fmt::format("is shared by {} cells; is a cell listed twice?", cells));
        if (cells == 2 && is_thin_wall(claims)) {
            const std::size_t first = claims[0].ascends == claims[2].ascends ? 2 : 3;
            close(claims[0], claims.subspan(first, 1));
            close(claims[1], claims.subspan(5 - first, 1));
        } else if (cells == 2) {
            join(claims[0], claims[1]);
            for (const FaceClaim& tag : claims.subspan(2)) {
                for (const FaceClaim& side : claims.first(2))
                    verdicts_.push_back({Across::of(side.cell, side.face, tag.boundary), {}});
            }
        } else {
            close(claims[0], claims.subspan(1));
        }
    }

    std::vector<Verdict> take_verdicts() { return std::move(verdicts_); }

private:
    static bool is_thin_wall(std::span<const FaceClaim> claims) {
        return claims.size() == 4 && claims[2].face == FaceClaim::sided && claims[0].ascends != claims[1].ascends &&
               claims[2].ascends != claims[3].ascends;
    }

    void join(const FaceClaim& a, const FaceClaim& b) {
        if (a.ascends == b.ascends) {
            refuse(a, fmt::format("has cells {} and {} on the same side: one of them is inverted or listed twice",
                                  a.cell + 1, b.cell + 1));
        }
        verdicts_.push_back({Across::of(a.cell, a.face), Across::of(b.cell, b.face, a.boundary)});
        verdicts_.push_back({Across::of(b.cell, b.face), Across::of(a.cell, a.face, b.boundary)});
    }

    void close(const FaceClaim& side, std::span<const FaceClaim> tags) {
        if (side.boundary != Across::no_boundary) {
            refuse(side, fmt::format("has no counterpart for periodic boundary '{}'", name(side)));
        }
        if (!tags.empty() && tags.front().boundary != tags.back().boundary) {
            refuse(side, fmt::format("is in two boundaries, '{}' and '{}'; keep it in one", name(tags.front()),
                                     name(tags.back())));
        }
        const std::size_t boundary = tags.empty() ? default_boundary_ : tags.front().boundary;
        verdicts_.push_back({Across::of(side.cell, side.face), Across::of(-1, 0, boundary)});
    }

    [[nodiscard]] const std::string& name(const FaceClaim& claim) const {
        return mesh_.boundaries[claim.boundary].name;
    }

    [[noreturn]] void refuse(const FaceClaim& claim, const std::string& fault) const {
        const Vec3 place = mesh_.points[claim.nodes[0] - mesh_.nodes.first()];
        throw InputError("{}: a face with a corner at {} {}", mesh_.name, to_text(place), fault);
    }

    const Mesh& mesh_;
    Index default_boundary_;
    std::vector<Verdict> verdicts_;
};

bool comes_before(const FaceClaim& a, const FaceClaim& b) {
    if (const auto order = a.nodes <=> b.nodes; std::is_neq(order)) return std::is_lt(order);
    return a.cell != b.cell ? a.cell > b.cell : a.boundary < b.boundary;
}

void settle_all(Judge& judge, std::span<FaceClaim> claims) {
    std::ranges::sort(claims, [](const auto& a, const auto& b) { return comes_before(a, b); });
    for (auto first = claims.begin(); first != claims.end();) {
        const auto last = std::find_if(
            first, claims.end(), [&](const FaceClaim& claim) { return std::is_neq(claim.nodes <=> first->nodes); });
        judge.settle({first, last});
        first = last;
    }
}

// Claims meet on the rank that holds their lowest node. Returns the verdicts in batches of nodes.
std::vector<std::vector<Verdict>> judge_claims(const Communicator& world, const Mesh& mesh,
                                               std::vector<FaceClaim> own_claims, Index default_boundary) {
    constexpr std::size_t batch_nodes = 4096;
    const auto claims = world.send_each(std::move(own_claims),
                                        [&](const FaceClaim& claim) { return mesh.nodes.rank_of(claim.nodes[0]); });
    const auto by_node = group_into_rows(
        mesh.points.size(), claims.size(), [&](std::size_t i) { return claims[i].nodes[0] - mesh.nodes.first(); },
        [](std::size_t i) { return static_cast<std::uint32_t>(i); });
    std::vector<std::vector<Verdict>> batches(by_node.size() / batch_nodes + 1);
    std::vector<HeldFailure> faults(batches.size());
#pragma omp parallel for schedule(dynamic)
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        const std::size_t first = batch * batch_nodes, end = std::min(first + batch_nodes, by_node.size());
        faults[batch].attempt([&] {
            Judge judge(mesh, default_boundary, by_node.starts[end] - by_node.starts[first]);
            std::vector<FaceClaim> at_node;
            for (std::size_t node = first; node < end; ++node) {
                at_node.resize(by_node[node].size());
                std::ranges::transform(by_node[node], at_node.begin(), [&](auto claim) { return claims[claim]; });
                settle_all(judge, at_node);
            }
            batches[batch] = judge.take_verdicts();
        });
    }
    for (HeldFailure& fault : faults) fault.rethrow();
    return batches;
}

std::vector<Verdict> joined(const std::vector<std::vector<Verdict>>& batches) {
    std::size_t count = 0;
    for (const auto& batch : batches) count += batch.size();
    std::vector<Verdict> all;
    all.reserve(count);
    for (const auto& batch : batches) all.insert(all.end(), batch.begin(), batch.end());
    return all;
}

}  // namespace

FaceClaim::FaceClaim(std::span<const GlobalIndex> corners, Across claimant)
    : nodes{-1, -1, -1, -1}, cell(claimant.cell), face(claimant.face), ascends(0), boundary(claimant.boundary) {
    const std::size_t size = corners.size();
    std::size_t lowest = 0;
    for (std::size_t i = 0; i < size; ++i) {
        std::size_t place = 0;
        for (const GlobalIndex other : corners) place += other < corners[i] ? 1 : 0;
        if (place < nodes.size()) nodes[place] = corners[i];
        lowest = place == 0 ? i : lowest;
    }
    if (size > nodes.size()) {
        std::uint64_t hash = 0;
        for (const GlobalIndex corner : corners) hash += XXH3_64bits(&corner, sizeof corner);
        nodes.back() = -2 - static_cast<GlobalIndex>(hash >> 2U);
    }
    const GlobalIndex next = corners[lowest + 1 == size ? 0 : lowest + 1];
    const GlobalIndex previous = corners[lowest == 0 ? size - 1 : lowest - 1];
    ascends = (size == 2 ? lowest == 0 : next < previous) ? 1 : 0;
}

void match_faces(const Communicator& world, Mesh& mesh, std::vector<FaceClaim> claims, Index default_boundary) {
    auto batches = judge_claims(world, mesh, std::move(claims), default_boundary);
    if (world.size() > 1) {
        std::vector<Verdict> all = joined(std::exchange(batches, {}));
        batches.push_back(
            world.send_each(std::move(all), [&](const Verdict& it) { return mesh.cells.rank_of(it.side.cell); }));
    }
    for (const auto& batch : batches) {
        for (const Verdict& verdict : batch) {
            if (verdict.side.has_boundary()) mesh.tagged_faces.push_back(verdict.side);
        }
    }
#pragma omp parallel for schedule(dynamic)
    for (const auto& batch : batches) {
        for (const auto& [side, beyond] : batch) {
            if (!side.has_boundary()) mesh.across[side.cell - mesh.cells.first()][side.face] = beyond;
        }
    }
}

}  // namespace bora
