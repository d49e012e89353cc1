#pragma once

#include <span>
#include <string>
#include <vector>

#include "mesh_io/mesh_file.hpp"
#include "support/distribution.hpp"

namespace bora {

// For formats that list faces with the cells on their two sides, and no cells.
class FaceList {
public:
    static constexpr GlobalIndex no_cell = -1;

    FaceList(const Communicator& world, Distribution cells)
        : world_(world), cells_(std::move(cells)), by_rank_(world.size()) {}

    // The normal points from `inner` to `outer`. Cells count from 0.
    void add(std::span<const GlobalIndex> corners, GlobalIndex inner, GlobalIndex outer);

    enum class Faceless { refuse, drop };

    // Collective. Appends this rank's cells. `source` starts a message.
    void add_cells_to(MeshFile& mesh, const std::string& source, Faceless faceless = Faceless::refuse);

private:
    Communicator world_;
    Distribution cells_;
    std::vector<std::vector<GlobalIndex>> by_rank_;  // for each side: its cell, its size, its corners
};

// A face of a boundary, given as it runs around its cell.
void add_sided_face(MeshFile& mesh, Index boundary, std::span<const GlobalIndex> corners);

// Reads a face's `size` corners with next(). source.fail() says where in the file it stands.
template <class Source, class Next>
void read_face(const Source& source, GlobalIndex size, std::vector<GlobalIndex>& corners, Next next) {
    if (size < 2 || size > static_cast<GlobalIndex>(max_cell_faces)) {
        source.fail(fmt::format("a face has {} nodes; the limits are 2 and {}", size, max_cell_faces));
    }
    corners.resize(size);
    for (GlobalIndex& corner : corners) corner = next();
}

}  // namespace bora
