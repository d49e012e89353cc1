// AFLR's UGRID files, whose names tell their encoding, with boundary names from FUN3D's .mapbc beside them.
#include <map>

#include "mesh_io/formats/list.hpp"
#include "mesh_io/formats/slice.hpp"
#include "mesh_io/formats/token_file.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr std::array ugrid_shapes{Shape::triangle, Shape::quadrilateral, Shape::tetrahedron,
                                  Shape::pyramid,  Shape::prism,         Shape::hexahedron};
constexpr std::array pyramid_order{1, 0, 3, 4, 2};  // the apex is the third node
constexpr GlobalIndex record_mark_bytes = 4;

// As in NAME.lb8.ugrid: l for little-endian, b for C or r for Fortran, the bytes of a real, l for long integers.
struct Flavour {
    TokenFile::Encoding encoding;
    bool has_records = false;

    explicit Flavour(const std::string& ending) {
        std::string_view code = std::string_view(ending).substr(ending.empty() ? 0 : 1);
        const bool is_little = code.starts_with('l');
        code.remove_prefix(is_little ? 1 : 0);
        const bool is_long = code.ends_with('l');
        code.remove_suffix(is_long ? 1 : 0);
        if (code != "b4" && code != "b8" && code != "r4" && code != "r8") return;
        encoding = {is_long ? 8 : 4, code[1] - '0', !is_little};
        has_records = code[0] == 'r';
    }
};

const char* kind_of(int condition) {
    if (condition == 3000 || condition == 5) return "slip";
    if (condition / 1000 == 4 || condition == 4) return "wall";
    if (condition == 5000 || condition == 5025 || condition == 5050 || condition == 3) return "farfield";
    if (condition == 5026 || condition == 5051 || condition == 5052 || condition == 7012 || condition == 7031)
        return "outlet";
    if (condition == 6100) return "periodic";
    if (condition / 10 == 666) return "symmetry";
    return condition == 7011 || condition == 7036 ? "inlet" : "";
}

// A count, then a line for each surface: its number, its condition's number, and its name.
std::map<GlobalIndex, std::string> read_mapbc(const MeshPath& path, MeshFile& mesh) {
    InputFile file(path, '#');
    std::map<GlobalIndex, std::string> names;
    file.next_line();
    for (GlobalIndex left = file.plausible_count(file.number<GlobalIndex>(), 3, "surfaces"); left > 0; --left) {
        file.next_line();
        const auto surface = file.number<GlobalIndex>();
        const int condition = file.number<int>();
        std::string_view name = trimmed(file.rest());
        if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
        names[surface] = name.empty() ? std::to_string(surface) : std::string(name);
        mesh.boundary_kinds[names[surface]] = kind_of(condition);
    }
    return names;
}

class UgridReader {
public:
    UgridReader(const Communicator& world, const MeshPath& path, const Flavour& flavour)
        : world_(world), file_(path), flavour_(flavour) {
        file_.encode_as(flavour.encoding);
    }

    // Leaves the surfaces' numbers in `surfaces`, in the order of the boundaries.
    MeshFile read(std::vector<GlobalIndex>& surfaces) {
        read_header();
        Share cells = reserve_cells(world_, mesh_, census_);
        read_nodes();
        const bool is_flat = mesh_.dimension == 2;
        const GlobalIndex face_count = counts_[0] + counts_[1];
        Share faces(world_, face_count);
        for (const int i : {0, 1}) read_elements(i, is_flat ? cells : faces);
        if (is_flat) {
            file_.skip_integers(face_count);
            read_edges(surfaces);
            return std::move(mesh_);
        }
        for (GlobalIndex face = 0; face < face_count; ++face) {
            const Index boundary = boundary_of(file_.integer(), surfaces);
            if (face >= faces.own().first && face < faces.own().end) mesh_.face_boundaries.push_back(boundary);
        }
        for (const int i : {2, 3, 4, 5}) read_elements(i, cells);
        return std::move(mesh_);
    }

private:
    void pass_record_marks(int count) {
        if (flavour_.has_records) file_.skip_bytes(count * record_mark_bytes);
    }

    void read_header() {
        pass_record_marks(1);
        node_count_ = file_.plausible_count(file_.integer(), 3 * file_.least_real_bytes(),
                                            "nodes (does the name give the right encoding, as in .lb8.ugrid?)");
        GlobalIndex integers = 0;
        for (std::size_t i = 0; i < ugrid_shapes.size(); ++i) {
            const ElementType type = shape_type(ugrid_shapes[i]);
            counts_[i] =
                file_.plausible_count(file_.integer(), type.node_count * file_.least_integer_bytes(), "elements");
            census_.add(type, counts_[i]);
            integers += counts_[i] * (type.node_count + (type.dimension == 2 ? 1 : 0));
        }
        const GlobalIndex bytes = 3 * node_count_ * file_.least_real_bytes() + integers * file_.least_integer_bytes();
        file_.plausible_count(bytes, 1, "bytes of nodes and elements");
        if (!flavour_.has_records) return;
        pass_record_marks(1);
        file_.encode_as({record_mark_bytes, 4, flavour_.encoding.is_big_endian});
        if (file_.integer() < bytes)
            file_.fail("the mesh is not in one Fortran record: save it as .b8.ugrid or .lb8.ugrid");
        file_.encode_as(flavour_.encoding);
    }

    void read_nodes() {
        const Range own = reserve_nodes(world_, mesh_, node_count_).own();
        file_.skip_reals(3 * own.first);
        for (GlobalIndex node = own.first; node < own.end; ++node) {
            mesh_.node_tags.push_back(node + 1);
            add_point(mesh_, {file_.real(), file_.real(), file_.real()}, file_);
        }
        file_.skip_reals(3 * (node_count_ - own.end));
    }

    void read_elements(int kind, Share& share) {
        const ElementType type = shape_type(ugrid_shapes[kind]);
        const Range own = share.take(counts_[kind]);
        file_.skip_integers(own.first * type.node_count);
        for (GlobalIndex element = own.first; element < own.end; ++element) {
            CornerTags listed{};
            for (int i = 0; i < type.node_count; ++i) listed[i] = file_.integer();
            CornerTags corners = listed;
            if (type.shape == Shape::pyramid)
                std::ranges::transform(pyramid_order, corners.begin(), [&](int i) { return listed[i]; });
            if (type.dimension == mesh_.dimension) {
                add_cell(mesh_, type, corners);
            } else {
                mesh_.face_nodes.push_back(std::span(corners).first(type.node_count));
            }
        }
        file_.skip_integers((counts_[kind] - own.end) * type.node_count);
    }

    // A 2D mesh goes on with its boundary edges.
    void read_edges(std::vector<GlobalIndex>& surfaces) {
        pass_record_marks(1);
        if (file_.is_binary() ? file_.ahead(1).empty() : file_.peek() == EOF) {
            file_.fail("the file has neither volume cells nor the boundary edges of a 2D mesh: mesh its volume");
        }
        pass_record_marks(1);
        const GlobalIndex count = file_.plausible_count(file_.integer(), 3 * file_.least_integer_bytes(), "edges");
        pass_record_marks(2);
        Share share(world_, count);
        for (GlobalIndex edge = 0; edge < count; ++edge) {
            const CornerTags ends{file_.integer(), file_.integer()};
            const Index boundary = boundary_of(file_.integer(), surfaces);
            if (share.take_one()) add_face(mesh_, boundary, line_type(), ends);
        }
    }

    Index boundary_of(GlobalIndex surface, std::vector<GlobalIndex>& surfaces) {
        const auto [entry, is_new] = boundaries_.try_emplace(surface, count_of(surfaces));
        if (is_new) surfaces.push_back(surface);
        return entry->second;
    }

    const Communicator& world_;
    TokenFile file_;
    Flavour flavour_;
    MeshFile mesh_;
    GlobalIndex node_count_ = 0;
    std::array<GlobalIndex, ugrid_shapes.size()> counts_{};
    Census census_;
    std::map<GlobalIndex, Index> boundaries_;  // by surface
};

}  // namespace

MeshFile read_ugrid(const Communicator& world, const MeshPath& path) {
    fs::path stem = unpacked_name(path.given()).replace_extension();
    const Flavour flavour(lower_case(stem.extension()));
    std::vector<GlobalIndex> surfaces;
    MeshFile mesh = UgridReader(world, path, flavour).read(surfaces);

    auto sidecar = find_plain_or_packed(stem.string() + ".mapbc");
    if (!sidecar && flavour.encoding.integer_bytes > 0)
        sidecar = find_plain_or_packed(stem.replace_extension(".mapbc"));
    std::map<GlobalIndex, std::string> names;
    if (sidecar) {
        const MeshPath map(world, *sidecar);
        names = read_mapbc(map, mesh);
        world.agree();
    }
    for (const GlobalIndex surface : surfaces) {
        mesh.boundary_names.push_back(names.contains(surface) ? names[surface] : std::to_string(surface));
    }
    return mesh;
}

}  // namespace bora
