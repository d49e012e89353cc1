#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mesh_io/mesh_settings.hpp"
#include "mesh_io/shape.hpp"
#include "mesh_io/transform.hpp"
#include "support/distribution.hpp"

namespace bora {

// What lies beyond a cell's face: another cell's face, a boundary, or both where the boundary is periodic.
struct Across {
    static constexpr std::uint16_t no_boundary = 0xFFFF;

    GlobalIndex cell : 38 = -1;
    std::uint64_t face : 10 = 0;
    std::uint64_t boundary : 16 = no_boundary;

    [[nodiscard]] bool has_cell() const { return cell >= 0; }
    [[nodiscard]] bool has_boundary() const { return boundary != no_boundary; }

    static Across of(GlobalIndex cell, std::size_t face, std::size_t boundary = no_boundary) {
        Across across;
        across.cell = cell;
        across.face = face;
        across.boundary = boundary;
        return across;
    }
};

struct PeriodicLink {
    Index partner;
    Transform from_partner;  // lays the partner boundary onto this one
};

struct MeshBoundary {
    std::string name;
    std::optional<PeriodicLink> periodic;
};

// One rank's slice of a checked and connected mesh. Cells and nodes are numbered in the file's order.
struct Mesh {
    std::string name;
    int dimension = 0;
    std::vector<MeshBoundary> boundaries;

    Distribution nodes;
    std::vector<Vec3> points;

    Distribution cells;
    std::vector<Shape> shapes;
    Ragged<GlobalIndex> cell_nodes;  // in the order that gives a positive volume; see cell_faces.hpp
    Ragged<Across> across;           // for each face of each cell

    // Faces between two cells that the file names. They mean nothing to the flow.
    std::vector<std::string> tags;
    std::vector<Across> tagged_faces;  // of this slice's cells; `boundary` is a position in `tags`

    [[nodiscard]] std::vector<std::string> boundary_names() const;
};

// Collective. Reads, scales, checks and connects a mesh; throws InputError.
Mesh load_mesh(const Communicator& world, const MeshSettings& settings);

// The same from slices that are already in memory.
Mesh assemble_mesh(const Communicator& world, MeshFile file, double scale = 1);

// Collective. Tells meshes apart by their points and cells, whatever the number of ranks.
std::uint64_t fingerprint(const Communicator& world, const Mesh& mesh);

}  // namespace bora
