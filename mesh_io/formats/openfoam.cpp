// An OpenFOAM polyMesh: points, faces, each face's owner and neighbour, and patches as runs of faces.
#include "mesh_io/formats/face_list.hpp"
#include "mesh_io/formats/foam_file.hpp"
#include "mesh_io/formats/list.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

fs::path find_mesh_folder(const fs::path& path) {
    const fs::path top = fs::is_directory(path) ? path : path.parent_path();
    for (const fs::path& folder : {top, top / "polyMesh", top / "constant" / "polyMesh"}) {
        if (find_plain_or_packed(folder / "faces") || find_plain_or_packed(folder / "points")) return folder;
    }
    throw InputError("{}: is a folder or an OpenFOAM case without a polyMesh{}", path.string(),
                     fs::exists(top / "processor0") ? "; run reconstructParMesh first" : "");
}

// Collective. Calls read(file).
template <class Read>
void with_file(const Communicator& world, const fs::path& wanted, Read read) {
    const auto found = find_plain_or_packed(wanted);
    if (!found) throw InputError("{}: the polyMesh lacks this file", wanted.string());
    const MeshPath path(world, *found);
    FoamFile file(path);
    read(file);
    world.agree();
}

void read_points(const Communicator& world, FoamFile& file, MeshFile& mesh) {
    const GlobalIndex count = file.open_list(3 * file.least_real_bytes(), "points");
    const Range own = reserve_nodes(world, mesh, count).own();
    for (GlobalIndex node = 0; node < own.end; ++node) {
        if (!file.is_binary()) file.expect('(');
        if (node < own.first) {
            file.skip_reals(3);
        } else {
            mesh.node_tags.push_back(node);
            add_point(mesh, {file.real(), file.real(), file.real()}, file);
        }
        if (!file.is_binary()) file.expect(')');
    }
    file.close_list((count - own.end) * 3 * file.least_real_bytes());
}

struct FoamFaces {
    GlobalIndex total = 0;
    Range own;
    Ragged<GlobalIndex> corners;
};

// A list of offsets, and a list of all corners.
FoamFaces read_compact_faces(const Communicator& world, FoamFile& file) {
    FoamFaces faces{file.open_labels() - 1};
    if (faces.total < 0) file.fail("the list of offsets is empty");
    faces.own = Share(world, faces.total).own();
    const std::vector<GlobalIndex> offsets = file.labels({faces.own.first, faces.own.end + 1});
    if (const GlobalIndex count = file.open_labels();
        offsets.front() < 0 || offsets.back() > count || !std::ranges::is_sorted(offsets)) {
        file.fail(fmt::format("the offsets do not ascend within these {} labels", count));
    }
    const std::vector<GlobalIndex> labels = file.labels({offsets.front(), offsets.back()});
    std::vector<GlobalIndex> corners;
    auto label = labels.begin();
    for (GlobalIndex face = 0; face < faces.own.size(); ++face) {
        read_face(file, offsets[face + 1] - offsets[face], corners, [&] { return *label++; });
        faces.corners.push_back(corners);
    }
    return faces;
}

FoamFaces read_faces(const Communicator& world, FoamFile& file) {
    if (file.class_name() == "faceCompactList") return read_compact_faces(world, file);
    FoamFaces faces{file.open_list(3 * file.least_integer_bytes(), "faces")};
    faces.own = Share(world, faces.total).own();
    std::vector<GlobalIndex> corners;
    for (GlobalIndex face = 0; face < faces.own.end; ++face) {
        read_face(file, file.open_list(file.least_integer_bytes(), "corners"), corners, [&] { return file.integer(); });
        file.expect(')');
        if (face >= faces.own.first) faces.corners.push_back(corners);
    }
    if (faces.own.end == faces.total) file.close_list(0);
    return faces;
}

// Faces past the end of the neighbours' list have none, and in old versions -1 says the same.
std::vector<GlobalIndex> read_cells_of(const FoamFaces& faces, FoamFile& file, bool are_owners) {
    const GlobalIndex count = file.open_labels();
    if (are_owners ? count != faces.total : count > faces.total) {
        file.fail(fmt::format("it lists cells for {} faces, and the mesh has {}", count, faces.total));
    }
    std::vector<GlobalIndex> cells = file.labels({std::min(faces.own.first, count), std::min(faces.own.end, count)});
    for (const GlobalIndex cell : cells) {
        if (cell >= (are_owners ? 0 : FaceList::no_cell) && cell < faces.total) continue;
        file.fail(fmt::format("a mesh of {} faces can have no cell {}", faces.total, cell));
    }
    cells.resize(faces.own.size(), FaceList::no_cell);
    return cells;
}

void read_patches(const FoamFaces& faces, FoamFile& file, MeshFile& mesh) {
    GlobalIndex covered = 0;
    for (GlobalIndex left = file.open_list(2, "patches"); left > 0; --left) {
        const std::string& name = mesh.boundary_names.emplace_back(file.word());
        auto entries = file.dictionary();
        const auto count_at = [&](const char* key) {
            const std::string& text = entries[key];
            GlobalIndex value = -1;
            std::from_chars(text.data(), text.data() + text.size(), value);
            if (value < 0 || value > faces.total)
                file.fail(fmt::format("patch {} needs {}, from 0 to {}", name, key, faces.total));
            return value;
        };
        const GlobalIndex first = count_at("startFace");
        const GlobalIndex end = first + count_at("nFaces");
        covered += end - first;
        if (std::max(end, covered) > faces.total)
            file.fail(fmt::format("patch {} goes beyond the mesh's {} faces", name, faces.total));
        if (entries["type"].starts_with("processor"))
            file.fail("this is one processor's part: run reconstructParMesh first");
        mesh.boundary_kinds[name] = entries["type"];
        for (GlobalIndex face = std::max(first, faces.own.first); face < std::min(end, faces.own.end); ++face) {
            add_sided_face(mesh, count_of(mesh.boundary_names) - 1, faces.corners[face - faces.own.first]);
        }
    }
    file.close_list(0);
}

}  // namespace

MeshFile read_openfoam(const Communicator& world, const MeshPath& path) {
    const fs::path folder = find_mesh_folder(path.given());
    MeshFile mesh{.dimension = 3, .faces_are_sided = true};
    FoamFaces faces;
    std::vector<GlobalIndex> owners, neighbours;
    with_file(world, folder / "points", [&](FoamFile& file) { read_points(world, file, mesh); });
    with_file(world, folder / "faces", [&](FoamFile& file) { faces = read_faces(world, file); });
    with_file(world, folder / "owner", [&](FoamFile& file) { owners = read_cells_of(faces, file, true); });
    with_file(world, folder / "neighbour", [&](FoamFile& file) { neighbours = read_cells_of(faces, file, false); });
    with_file(world, folder / "boundary", [&](FoamFile& file) { read_patches(faces, file, mesh); });

    GlobalIndex last_cell = -1;
    for (std::size_t face = 0; face < owners.size(); ++face)
        last_cell = std::max({last_cell, owners[face], neighbours[face]});
    last_cell = std::ranges::max(world.gather(last_cell));
    FaceList list(world, Distribution(world, Share(world, last_cell + 1).own().size()));
    for (std::size_t face = 0; face < owners.size(); ++face)
        list.add(faces.corners[face], owners[face], neighbours[face]);
    faces = {};
    list.add_cells_to(mesh, folder.string());
    return mesh;
}

}  // namespace bora
