#include "mesh_io/formats/cgns_polyhedra.hpp"

#include <limits>

#include "mesh_io/formats/face_list.hpp"
#include "mesh_io/polyhedra.hpp"

namespace bora {
namespace {

using Tags = std::span<const GlobalIndex>;

// All face elements of a zone, spread over the ranks.
class ZoneFaces {
public:
    ZoneFaces(const Communicator& world, const CgnsZone& zone) : world_(world), zone_(zone) {
        Share share(world, zone.census.faces().elements);
        for (const CgnsSection& section : zone.sections) {
            section.for_own_elements(zone.census.dimension() - 1, share, [&](GlobalIndex number, Shape, Tags nodes) {
                numbers_.push_back(number);
                corners_.push_back(zone.tags_of(nodes));
            });
        }
        places_ = Distribution(world, count_of(numbers_));
        // Ranks without faces are the last ones.
        last_numbers_ = world.gather(numbers_.empty() ? std::numeric_limits<GlobalIndex>::max() : numbers_.back());
    }

    [[nodiscard]] const std::vector<GlobalIndex>& numbers() const { return numbers_; }
    [[nodiscard]] Tags corners(std::size_t face) const { return corners_[face]; }

    // Collective. The faces with these element numbers, of either sign.
    [[nodiscard]] Ragged<GlobalIndex> fetch(Tags wanted) const {
        const auto holder = [&](GlobalIndex number) {
            return std::lower_bound(last_numbers_.begin(), last_numbers_.end() - 1, std::abs(number)) -
                   last_numbers_.begin();
        };
        const auto place_of = [&](GlobalIndex number) {
            const auto found = std::ranges::lower_bound(numbers_, std::abs(number));
            if (found == numbers_.end() || *found != std::abs(number)) {
                zone_.node.fail(fmt::format("a cell uses element {}, which is no face of the zone", std::abs(number)));
            }
            return places_.first() + (found - numbers_.begin());
        };
        return RemoteItems(world_, places_, world_.ask(wanted, holder, place_of)).fetch(corners_);
    }

private:
    const Communicator& world_;
    const CgnsZone& zone_;
    std::vector<GlobalIndex> numbers_, last_numbers_;
    Ragged<GlobalIndex> corners_;
    Distribution places_;
};

void append(const CgnsSection& section, GlobalIndex number, const Ragged<GlobalIndex>& faces, MeshFile& mesh) {
    if (const char* fault = append_cell(mesh.dimension, faces, mesh.shapes, mesh.cell_nodes)) {
        section.node().fail(fmt::format("element {}: {}", number, fault));
    }
}

// A face's number is negative if its normal points into the cell.
void read_nface(const ZoneFaces& zone_faces, const CgnsSection& section, Share& share, MeshFile& mesh) {
    Ragged<GlobalIndex> cells;
    GlobalIndex first = 0;
    section.for_own_elements(mesh.dimension, share, [&](GlobalIndex number, Shape, Tags faces) {
        if (cells.size() == 0) first = number;
        if (std::ranges::count(faces, std::numeric_limits<GlobalIndex>::min()) > 0)
            section.node().fail("it is damaged");
        cells.push_back(faces);
    });
    const Ragged<GlobalIndex> all = zone_faces.fetch(cells.values);
    for (Index cell = 0; cell < count_of(cells); ++cell) {
        Ragged<GlobalIndex> faces;
        for (std::size_t side = cells.starts[cell]; side < cells.starts[cell + 1]; ++side) {
            faces.push_back(all[side]);
            if (cells.values[side] < 0) std::ranges::reverse(faces[faces.size() - 1]);
        }
        append(section, first + cell, faces, mesh);
    }
}

// The parents are all left cells and then all right ones, by numbers that start wherever the writer chose.
void read_parents(const Communicator& world, const CgnsZone& zone, Share& share, MeshFile& mesh) {
    const ZoneFaces faces(world, zone);
    std::array<std::vector<GlobalIndex>, 2> parents;
    GlobalIndex lowest = std::numeric_limits<GlobalIndex>::max();
    for (const CgnsSection& section : zone.sections) {
        const Range all = section.numbers();
        const auto first = std::ranges::lower_bound(faces.numbers(), all.first);
        const auto count = std::ranges::lower_bound(faces.numbers(), all.end) - first;
        if (count == 0) continue;
        const auto array = section.parents();
        if (!array) section.node().fail("it has no ParentElements, and the zone has no NFACE_n section");
        for (int side = 0; side < 2; ++side) {
            const GlobalIndex start = side * all.size() + *first - all.first;
            for (const GlobalIndex cell : array->integers({start, start + count})) {
                parents[side].push_back(cell);
                if (cell > 0) lowest = std::min(lowest, cell);
            }
        }
    }
    lowest = std::ranges::min(world.gather(lowest));
    const GlobalIndex total = zone.census.cells().elements;
    const auto cell_of = [&](GlobalIndex parent) {
        if (parent < 0 || parent - lowest >= total)
            zone.node.fail(fmt::format("a face's parent is {}, and the zone has {} cells", parent, total));
        return parent == 0 ? FaceList::no_cell : parent - lowest;
    };
    FaceList list(world, Distribution(world, share.take(total).size()));
    for (std::size_t i = 0; i < faces.numbers().size(); ++i)
        list.add(faces.corners(i), cell_of(parents[0][i]), cell_of(parents[1][i]));
    list.add_cells_to(mesh, zone.node.place());
}

}  // namespace

void read_cgns_elements(const Communicator& world, const CgnsZone& zone, Share& share, MeshFile& mesh) {
    if (zone.has_only_faces) return read_parents(world, zone, share, mesh);
    std::optional<ZoneFaces> faces;
    for (const CgnsSection& section : zone.sections) {
        if (section.lists_faces()) {
            if (!faces) faces.emplace(world, zone);
            read_nface(*faces, section, share, mesh);
            continue;
        }
        section.for_own_elements(mesh.dimension, share, [&](GlobalIndex number, Shape shape, Tags nodes) {
            const auto tags = zone.tags_of(nodes);
            if (shape != Shape::polygon) {
                mesh.shapes.push_back(shape);
                return mesh.cell_nodes.push_back(tags);
            }
            Ragged<GlobalIndex> edges;
            for (int i = 0; i < count_of(tags); ++i) edges.push_back(corners_of<GlobalIndex>(shape, i, tags));
            append(section, number, edges, mesh);
        });
    }
}

}  // namespace bora
