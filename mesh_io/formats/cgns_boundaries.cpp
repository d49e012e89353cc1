#include "mesh_io/formats/cgns_boundaries.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "mesh_io/cell_faces.hpp"

namespace bora {
namespace {

// Which of the sorted numbers are members.
std::vector<bool> find_members(const CgnsPatch& condition, const std::vector<GlobalIndex>& numbers) {
    std::vector<bool> found(numbers.size());
    const auto mark = [&](GlobalIndex first, GlobalIndex last) {
        auto number = std::lower_bound(numbers.begin(), numbers.end(), first);
        for (; number != numbers.end() && *number <= last; ++number) found[number - numbers.begin()] = true;
    };
    if (condition.is_range) {
        const std::vector<GlobalIndex> ends = condition.members.integers({0, 2});
        mark(std::min(ends[0], ends[1]), std::max(ends[0], ends[1]));
        return found;
    }
    for (CgnsIntegers list(condition.members, {0, condition.members.size()}); !list.at_end();) {
        const GlobalIndex member = list.next();
        mark(member, member);
    }
    return found;
}

// This rank's share of the face elements, and the boundaries that claim them. A group of cells claims none.
class FaceNaming {
public:
    FaceNaming(const Communicator& world, const CgnsZone& zone)
        : world_(world), sections_(zone.sections), nodes_before_(zone.nodes_before) {}

    void take_elements(const CgnsZone& zone, Share& share) {
        for (Index section = 0; section < count_of(sections_); ++section) {
            sections_[section].for_own_elements(zone.census.dimension() - 1, share,
                                                [&](GlobalIndex number, Shape, std::span<const GlobalIndex> corners) {
                                                    take(number, section, zone.tags_of(corners));
                                                });
        }
    }

    // They have no element numbers, and count as one more section.
    void take_faces_of_cells(const MeshFile& mesh, Index first_cell) {
        for (Index cell = first_cell; cell < count_of(mesh.shapes); ++cell) {
            const auto nodes = mesh.cell_nodes[cell];
            for (int face = 0, count = bora::face_count(mesh.shapes[cell], nodes); face < count; ++face) {
                take(-1, count_of(sections_), corners_of(mesh.shapes[cell], face, nodes));
            }
        }
    }

    void list_vertices() {
        vertices_ = corners_.values;
        std::sort(vertices_.begin(), vertices_.end());
        vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());
    }

    void claim_by_elements(const CgnsPatch& condition) {
        const std::vector<bool> found = find_members(condition, numbers_);
        const Index name = index_of(condition.name);
        for (Index face = 0; face < face_count(); ++face) {
            if (!found[face]) continue;
            if (condition.is_periodic) {
                offer(face, {true, false, 0, name});
            } else {
                claims_.emplace_back(face, name);
            }
        }
    }

    // A face in a corner, or on a mesh one cell thick, can have all its vertices in several lists. It goes to a list
    // that covers its whole section, and among equals to the shortest.
    void claim_by_vertices(const CgnsPatch& condition) {
        const std::vector<bool> found = find_members(condition, vertices_);
        const auto is_listed = [&](GlobalIndex vertex) {
            return found[std::lower_bound(vertices_.begin(), vertices_.end(), vertex) - vertices_.begin()];
        };
        const auto is_covered = [&](Index face) { return std::ranges::all_of(corners_[face], is_listed); };
        const std::vector<bool> has_gaps = sections_with([&](Index face) { return !is_covered(face); });
        const GlobalIndex length = condition.size();
        const Index name = index_of(condition.name);
        for (Index face = 0; face < face_count(); ++face) {
            if (is_covered(face)) offer(face, {condition.is_periodic, has_gaps[section_of_[face]], length, name});
        }
    }

    void add_to(MeshFile& mesh) {
        settle_unclaimed_faces();
        std::sort(claims_.begin(), claims_.end());
        claims_.erase(std::unique(claims_.begin(), claims_.end()), claims_.end());
        std::vector<Index> boundary_of_name;
        const std::vector<bool> is_used = on_any_rank(names_.size(), [&](std::vector<char>& flags) {
            for (const auto& [face, name] : claims_) flags[name] = 1;
        });
        for (std::size_t name = 0; name < names_.size(); ++name) {
            boundary_of_name.push_back(count_of(mesh.boundary_names));
            if (is_used[name]) mesh.boundary_names.push_back(names_[name]);
        }
        for (GlobalIndex& vertex : corners_.values) vertex += nodes_before_;
        for (const auto& [face, name] : claims_) {
            mesh.face_boundaries.push_back(boundary_of_name[name]);
            mesh.face_nodes.push_back(corners_[face]);
        }
    }

private:
    // The lowest wins: a periodic connection, gaps in the section, list length, name.
    using Bid = std::tuple<bool, bool, GlobalIndex, Index>;

    void take(GlobalIndex number, Index section, std::span<const GlobalIndex> tags) {
        numbers_.push_back(number);
        section_of_.push_back(section);
        for (const GlobalIndex tag : tags) corners_.values.push_back(tag - nodes_before_);
        corners_.end_row();
    }

    void offer(Index face, const Bid& bid) {
        Bid& best = bids_.try_emplace(face, bid).first->second;
        best = std::min(best, bid);
    }

    [[nodiscard]] Index face_count() const { return count_of(numbers_); }

    // The conditions of one family share a name, so a face in two of them is claimed once.
    Index index_of(const std::string& name) {
        const auto index = static_cast<Index>(std::find(names_.begin(), names_.end(), name) - names_.begin());
        if (index == count_of(names_)) names_.push_back(name);
        return index;
    }

    template <class Raise>
    [[nodiscard]] std::vector<bool> on_any_rank(std::size_t count, Raise raise) const {
        std::vector<char> flags(count);
        raise(flags);
        world_.agree();
        MPI_Allreduce(MPI_IN_PLACE, flags.data(), count_of(flags), MPI_BYTE, MPI_BOR, world_.handle());
        return {flags.begin(), flags.end()};
    }

    template <class Predicate>
    [[nodiscard]] std::vector<bool> sections_with(Predicate holds_for) const {
        return on_any_rank(sections_.size() + 1, [&](std::vector<char>& flags) {
            for (Index face = 0; face < face_count(); ++face) {
                if (holds_for(face)) flags[section_of_[face]] = 1;
            }
        });
    }

    void settle_unclaimed_faces() {
        std::vector<bool> is_claimed(face_count());
        for (const auto& [face, name] : claims_) is_claimed[face] = true;
        for (const auto& [face, bid] : bids_) {
            if (!is_claimed[face]) claims_.emplace_back(face, std::get<3>(bid));
            is_claimed[face] = true;
        }
        const std::vector<bool> has_condition = sections_with([&](Index face) -> bool { return is_claimed[face]; });
        for (Index face = 0; face < face_count(); ++face) {
            if (numbers_[face] >= 0 && !has_condition[section_of_[face]])
                claims_.emplace_back(face, count_of(names_) + section_of_[face]);
        }
        for (const CgnsSection& section : sections_) names_.push_back(section.node().name());
    }

    const Communicator& world_;
    std::span<const CgnsSection> sections_;
    GlobalIndex nodes_before_;

    std::vector<GlobalIndex> numbers_;  // by face, ascending
    std::vector<Index> section_of_;
    Ragged<GlobalIndex> corners_;
    std::vector<GlobalIndex> vertices_;  // of all those faces, ascending

    std::vector<std::string> names_;
    std::vector<std::pair<Index, Index>> claims_;  // face and name
    std::map<Index, Bid> bids_;                    // by face
};

}  // namespace

void read_cgns_boundaries(const Communicator& world, const CgnsZone& zone, std::span<const CgnsPatch> patches,
                          Index first_cell, Share& faces, MeshFile& mesh) {
    FaceNaming naming(world, zone);
    naming.take_elements(zone, faces);
    if (std::ranges::any_of(patches, &CgnsPatch::is_at_vertices)) {
        if (zone.census.faces().elements == 0) naming.take_faces_of_cells(mesh, first_cell);
        naming.list_vertices();
    }
    for (const CgnsPatch& patch : patches) {
        if (patch.is_at_vertices()) {
            naming.claim_by_vertices(patch);
        } else {
            naming.claim_by_elements(patch);
        }
    }
    naming.add_to(mesh);
}

}  // namespace bora
