#include "mesh_io/mesh_source.hpp"

#include <iconv.h>

#include <algorithm>
#include <limits>
#include <map>
#include <string_view>

#include "mesh_io/formats/box.hpp"
#include "mesh_io/formats/list.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr double flatness_tolerance = 1e-8;  // of the mesh's size

struct Format {
    std::string_view extension;
    MeshReader* read;
};

#define BORA_FORMAT_ENTRY(extension, reader) Format{extension, reader},
constexpr std::array formats{BORA_MESH_FORMATS(BORA_FORMAT_ENTRY)};
#undef BORA_FORMAT_ENTRY

void require_file(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) throw InputError("{}: cannot open the mesh: {}", path.string(), error.message());
    if (size == 0 && path.extension() != ".foam") throw InputError("{}: the mesh file is empty", path.string());
}

const Format& format_of(const fs::path& path) {
    const std::string extension = lower_case(unpacked_name(path).extension());
    std::string known;
    for (const Format& format : formats) {
        if (format.extension == extension) return format;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", format.extension);
    }
    throw InputError(
        "{}: unknown mesh format; the name must end in one of {}, perhaps with .gz or .xz after it, or be an OpenFOAM "
        "folder",
        path.string(), known);
}

bool is_utf8(std::string text) {
    std::string wide(sizeof(char32_t) * text.size(), '\0');
    char* input = text.data();
    char* output = wide.data();
    std::size_t input_left = text.size();
    std::size_t output_left = wide.size();
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
    return input_left == 0;
}

// JSON and TOML hold only UTF-8. Escapes keep other names distinct, and possible to type.
std::string printable_name(const std::string& name) {
    if (is_utf8(name)) return name;
    std::string escaped;
    for (const unsigned char byte : name) {
        escaped += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return escaped;
}

void merge_equal_names(MeshFile& mesh) {
    std::vector<std::string> distinct;
    std::map<std::string, Index> positions;
    std::vector<Index> renumbered;
    for (const std::string& name : mesh.boundary_names) {
        const auto [entry, is_new] = positions.emplace(printable_name(name), count_of(distinct));
        if (is_new) distinct.push_back(entry->first);
        renumbered.push_back(entry->second);
    }
    for (Index& boundary : mesh.face_boundaries) boundary = renumbered[boundary];
    mesh.boundary_names = std::move(distinct);
    for (auto& [name, kind] : std::exchange(mesh.boundary_kinds, {})) mesh.boundary_kinds[printable_name(name)] = kind;
    for (std::string& name : mesh.seam_names) name = printable_name(name);
}

Vec3 extent_of(const Communicator& world, const std::vector<Vec3>& points) {
    Vec3 extent;
    for (int axis = 0; axis < 3; ++axis) {
        double lowest = std::numeric_limits<double>::infinity();
        double highest = -lowest;
        for (const Vec3& point : points) {
            lowest = std::min(lowest, point[axis]);
            highest = std::max(highest, point[axis]);
        }
        highest = world.max(highest);
        extent[axis] = std::max(0.0, highest - world.min(lowest));
    }
    return extent;
}

void flatten(const Communicator& world, MeshFile& mesh) {
    const Vec3 extent = extent_of(world, mesh.points);
    const double tolerance = flatness_tolerance * norm(extent);
    if (extent.z <= tolerance) {
        for (Vec3& point : mesh.points) point.z = 0;
    } else if (std::min(extent.x, extent.y) <= tolerance) {
        throw InputError("{}: the 2D mesh lies in a plane of constant {}: turn it into the x-y plane", mesh.name,
                         extent.x <= tolerance ? 'x' : 'y');
    } else {
        throw InputError(
            "{}: the mesh has surface elements only, and z varies by {:.6g}. A 2D mesh must have constant z. A 3D mesh "
            "needs volume cells, which Gmsh saves only if it meshed in 3D and, where there are physical groups, a "
            "Physical Volume holds them",
            mesh.name, extent.z);
    }
}

MeshFile read_as_stated(const Communicator& world, const fs::path& path) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) return read_openfoam(world, MeshPath(path));
    require_file(path);
    const Format& format = format_of(path);
    const MeshPath unpacked(world, path);
    MeshFile mesh = format.read(world, unpacked);
    world.agree();
    return mesh;
}

MeshFile read_file(const Communicator& world, const fs::path& path) {
    MeshFile mesh = read_as_stated(world, path);
    mesh.name = path.string();
    if (!world.any(!mesh.shapes.empty())) {
        throw InputError(
            "{}: the mesh has no cells. Where there are physical groups, Gmsh saves only the cells in a Physical "
            "Surface (2D) or Physical Volume (3D)",
            mesh.name);
    }
    if (mesh.dimension == 2) flatten(world, mesh);
    merge_equal_names(mesh);
    return mesh;
}

}  // namespace

MeshFile read_mesh(const Communicator& world, const MeshSource& source) {
    if (const auto* box = std::get_if<Box>(&source)) return generate_box(world, *box);
    return read_file(world, std::get<fs::path>(source));
}

}  // namespace bora
