#include "mesh_io/mesh.hpp"

#include <xxhash.h>

#include <algorithm>

#include "mesh_io/collapsed_cells.hpp"
#include "mesh_io/face_matching.hpp"
#include "mesh_io/geometry.hpp"
#include "mesh_io/node_directory.hpp"
#include "mesh_io/orientation.hpp"
#include "mesh_io/periodicity.hpp"
#include "mesh_io/seams.hpp"
#include "mesh_io/welding.hpp"

namespace bora {
namespace {

constexpr double joining_tolerance = 0.1;  // of a cell's size

// Leaves node numbers in place of tags in the mesh's cells and in what is left of the file. Returns the cells.
Elements resolve_nodes(const Communicator& world, Mesh& mesh, MeshFile& file) {
    const NodeDirectory directory(world, mesh, std::exchange(file.node_tags, {}));
    file.face_nodes.values = directory.numbers_of(file.face_nodes.values);
    file.joined_nodes = directory.numbers_of(file.joined_nodes);

    LocalNumbering used(mesh.nodes.first(), mesh.nodes.own_count() + 1);  // tags mostly count from 1
    Elements cells{{mesh.cell_nodes.starts, used.add(mesh.cell_nodes.values)}, {}};
    const std::vector<GlobalIndex> numbers = directory.numbers_of(used.globals());
    cells.points = RemoteItems(world, mesh.nodes, numbers).fetch(mesh.points);
    std::ranges::transform(cells.nodes.values, mesh.cell_nodes.values.begin(),
                           [&](Index node) { return numbers[node]; });
    return cells;
}

void require_short_moves(const Mesh& mesh, const Elements& before, const Elements& after) {
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        const auto corners = before.nodes[cell];
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3 from = before.points[corners[i]];
            const Vec3 to = after.points[after.nodes[cell][i]];
            const auto dwarfs_move = [&](Index other) {
                return norm(to - from) <= joining_tolerance * norm(before.points[other] - from);
            };
            if (from == to || std::ranges::any_of(corners, dwarfs_move)) continue;
            throw InputError(
                "{}: the file joins the nodes at {} and {}, which lie apart; if that connection is periodic, the file "
                "must say so",
                mesh.name, to_text(from), to_text(to));
        }
    }
}

void prepare_cells(const Communicator& world, Mesh& mesh, MeshFile& file) {
    Elements cells = resolve_nodes(world, mesh, file);
    find_collapsed_edges(mesh, cells, file.joined_nodes);
    if (world.any(!file.joined_nodes.empty())) {
        weld_nodes(world, mesh, file.face_nodes, std::move(file.joined_nodes));
        Elements welded = locate(world, mesh, mesh.cell_nodes);
        require_short_moves(mesh, cells, welded);
        simplify_cells(mesh, cells);
        simplify_faces(file);
        const bool has_changed = world.any(mesh.cell_nodes.starts != welded.nodes.starts);
        cells = has_changed ? locate(world, mesh, mesh.cell_nodes) : std::move(welded);
    }
    orient_cells(world, mesh, cells);
}

Index name_boundaries(Mesh& mesh, std::vector<std::string> names) {
    const auto unnamed = static_cast<Index>(std::ranges::find(names, unnamed_boundary) - names.begin());
    if (unnamed == count_of(names)) names.emplace_back(unnamed_boundary);
    if (names.size() >= Across::no_boundary) {
        throw InputError("{}: {} boundaries are more than the limit of {}", mesh.name, names.size(),
                         Across::no_boundary - 1);
    }
    for (std::string& name : names) mesh.boundaries.push_back({std::move(name), {}});
    return unnamed;
}

std::vector<FaceClaim> claim_faces(Mesh& mesh, const MeshFile& file) {
    mesh.across = {};
    mesh.across.starts.reserve(mesh.shapes.size() + 1);
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        const int faces = face_count<GlobalIndex>(mesh.shapes[cell], mesh.cell_nodes[cell]);
        mesh.across.starts.push_back(mesh.across.starts.back() + faces);
    }
    const std::size_t cell_faces = mesh.across.starts.back();
    mesh.across.values.resize(cell_faces);

    std::vector<FaceClaim> claims(cell_faces + file.face_nodes.size());
#pragma omp parallel for
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        for (int face = 0; face < count_of(mesh.across[cell]); ++face) {
            const auto corners = corners_of<GlobalIndex>(mesh.shapes[cell], face, mesh.cell_nodes[cell]);
            claims[mesh.across.starts[cell] + face] = FaceClaim(corners, Across::of(mesh.cells.first() + cell, face));
        }
    }
    const std::size_t mark = file.faces_are_sided ? FaceClaim::sided : 0;
    for (std::size_t face = 0; face < file.face_nodes.size(); ++face) {
        claims[cell_faces + face] = FaceClaim(file.face_nodes[face], Across::of(-1, mark, file.face_boundaries[face]));
    }
    return claims;
}

void drop_empty_boundaries(const Communicator& world, Mesh& mesh) {
    std::vector<PreciseSum> own_faces(mesh.boundaries.size());
    for (const Across& across : mesh.across.values) {
        if (across.has_boundary()) own_faces[across.boundary] += 1;
    }
    const std::vector<double> faces = world.sum(own_faces);
    std::vector<MeshBoundary> kept;
    std::vector<std::size_t> new_numbers;
    for (std::size_t boundary = 0; boundary < faces.size(); ++boundary) {
        new_numbers.push_back(kept.size());
        if (faces[boundary] > 0) kept.push_back(mesh.boundaries[boundary]);
    }
    mesh.boundaries = std::move(kept);
    for (Across& across : mesh.across.values) {
        if (across.has_boundary()) across.boundary = new_numbers[across.boundary];
    }
}

}  // namespace

std::vector<std::string> Mesh::boundary_names() const {
    std::vector<std::string> names;
    names.reserve(boundaries.size());
    for (const MeshBoundary& boundary : boundaries) names.push_back(boundary.name);
    return names;
}

Mesh assemble_mesh(const Communicator& world, MeshFile file, double scale) {
    Mesh mesh;
    mesh.name = file.name;
    mesh.dimension = file.dimension;
    mesh.nodes = Distribution(world, count_of(file.points));
    mesh.points = std::move(file.points);
    for (Vec3& point : mesh.points) point = scale * point;
    mesh.cells = Distribution(world, count_of(file.shapes));
    mesh.shapes = std::move(file.shapes);
    mesh.cell_nodes = std::move(file.cell_nodes);

    prepare_cells(world, mesh, file);
    const Index unnamed = name_boundaries(mesh, std::move(file.boundary_names));
    match_faces(world, mesh, claim_faces(mesh, file), unnamed);
    if (auto pairs = find_seams(world, mesh, file.seam_names); world.any(!pairs.empty())) {
        weld_nodes(world, mesh, file.face_nodes, std::move(pairs));
        match_faces(world, mesh, claim_faces(mesh, file), unnamed);
    }
    mesh.tags = mesh.boundary_names();
    drop_empty_boundaries(world, mesh);
    return mesh;
}

Mesh load_mesh(const Communicator& world, const MeshSettings& settings) {
    Mesh mesh = assemble_mesh(world, read_mesh(world, settings.source), settings.scale);
    for (const auto& pair : settings.periodic) join_periodic(world, mesh, pair);
    return mesh;
}

// Positions count in single precision: a mesh made again on another machine may differ in its last digits.
std::uint64_t fingerprint(const Communicator& world, const Mesh& mesh) {
    std::uint64_t own = 0;
    for (Index node = 0; node < mesh.nodes.own_count(); ++node) {
        const auto [x, y, z] = mesh.points[node];
        const std::array position{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        own += XXH3_64bits_withSeed(position.data(), sizeof position, mesh.nodes.first() + node);
    }
#pragma omp parallel for reduction(+ : own)
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        const auto nodes = mesh.cell_nodes[cell];
        own += XXH3_64bits_withSeed(nodes.data(), nodes.size_bytes(), mesh.cells.first() + cell);
    }
    std::uint64_t all = 0;
    for (const std::uint64_t part : world.gather(own)) all += part;
    return all;
}

}  // namespace bora
