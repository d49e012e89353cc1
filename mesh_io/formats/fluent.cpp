// Fluent's mesh and case files, text and binary. They list faces, and the cells follow from those.
#include "mesh_io/formats/face_list.hpp"
#include "mesh_io/formats/fluent_sections.hpp"
#include "mesh_io/formats/list.hpp"

namespace bora {
namespace {

using List = FluentSections::List;

constexpr GlobalIndex wall_type = 3, parent_type = 31;

std::string kind_of(GlobalIndex type) {
    const std::map<GlobalIndex, const char*> kinds{{2, "interior"},           {3, "wall"},
                                                   {4, "pressure-inlet"},     {5, "pressure-outlet"},
                                                   {7, "symmetry"},           {8, "shadow"},
                                                   {9, "pressure-far-field"}, {10, "velocity-inlet"},
                                                   {12, "periodic"},          {20, "mass-flow-inlet"},
                                                   {36, "outflow"},           {37, "axis"}};
    return kinds.contains(type) ? kinds.at(type) : "";
}

GlobalIndex total_of(const std::vector<List>& lists) {
    GlobalIndex total = 0;
    for (const List& list : lists) total += list.numbers.size();
    return total;
}

class FluentReader {
public:
    FluentReader(const Communicator& world, const MeshPath& path)
        : world_(world), name_(path.given().string()), file_(path), sections_(file_) {}

    MeshFile read() {
        mesh_.dimension = sections_.dimension;
        mesh_.faces_are_sided = true;
        Share nodes = reserve_nodes(world_, mesh_, total_of(sections_.nodes));
        for (const List& list : sections_.nodes) read_nodes(list, nodes.take(list.numbers.size()));

        const GlobalIndex face_count = total_of(sections_.faces);
        if (sections_.cell_count == 0)
            throw InputError("{}: the Fluent mesh has only a surface: mesh its volume", name_);
        if (sections_.cell_count > face_count) {
            throw InputError("{}: its {} faces cannot enclose {} cells: it is truncated, or the count is wrong", name_,
                             face_count, sections_.cell_count);
        }
        FaceList faces(world_, Distribution(world_, Share(world_, sections_.cell_count).own().size()));
        Share share(world_, face_count);
        for (const List& list : sections_.faces) {
            name_zone(list);
            read_faces(list, share.take(list.numbers.size()), faces);
        }
        faces.add_cells_to(mesh_, name_,
                           sections_.has_idle_cells ? FaceList::Faceless::drop : FaceList::Faceless::refuse);
        return std::move(mesh_);
    }

private:
    void open(const List& list) {
        file_.seek(list.start);
        file_.encode_as(list.encoding);
    }

    void close(const List& list, Range own) {
        if (own.end == list.numbers.size()) file_.expect(')');
    }

    void read_nodes(const List& list, Range own) {
        if (own.size() == 0) return;
        open(list);
        const GlobalIndex width = list.width == 0 ? mesh_.dimension : list.width;
        if (width < mesh_.dimension || width > 3)
            file_.fail(fmt::format("nodes cannot have {} coordinates here", width));
        file_.skip_reals(own.first * width);
        for (GlobalIndex node = own.first; node < own.end; ++node) {
            Vec3 point;
            for (int axis = 0; axis < width; ++axis) point[axis] = file_.real();
            mesh_.node_tags.push_back(list.numbers.first + node);
            add_point(mesh_, point, file_);
        }
        close(list, own);
    }

    void name_zone(const List& list) {
        const auto& [kind, name] = sections_.zones[list.zone];
        mesh_.boundary_names.push_back(name.empty() ? fmt::format("zone-{}", list.zone) : name);
        mesh_.boundary_kinds[mesh_.boundary_names.back()] = kind.empty() ? kind_of(list.type) : kind;
    }

    GlobalIndex read_cell() {
        const GlobalIndex cell = file_.integer();
        if (cell < 0 || cell > sections_.cell_count) {
            file_.fail(fmt::format("a face lies at cell {}, and the file declares {}", cell, sections_.cell_count));
        }
        return cell - 1;
    }

    void read_faces(const List& list, Range own, FaceList& faces) {
        if (own.size() == 0 || list.type == parent_type) return;
        const Index boundary = count_of(mesh_.boundary_names) - 1;
        const bool is_wall = mesh_.boundary_kinds[mesh_.boundary_names.back()] == kind_of(wall_type);
        open(list);
        std::vector<GlobalIndex> corners;
        for (GlobalIndex face = 0; face < own.end; ++face) {
            read_face(file_, list.width == 0 ? file_.integer() : list.width, corners, [&] { return file_.integer(); });
            const std::array cells{read_cell(), read_cell()};
            if (face < own.first || is_parent(list.numbers.first + face)) continue;
            // The first cell lies along the normal in 3D, and on the left in 2D.
            if (mesh_.dimension == 3) std::ranges::reverse(corners);
            faces.add(corners, cells[0], cells[1]);
            for (int side = 0; side < 2; ++side, std::ranges::reverse(corners)) {
                const bool is_closed = is_wall || cells[1 - side] == FaceList::no_cell;
                if (cells[side] != FaceList::no_cell && is_closed) add_sided_face(mesh_, boundary, corners);
            }
        }
        close(list, own);
    }

    [[nodiscard]] bool is_parent(GlobalIndex face) const {
        return std::ranges::any_of(sections_.parent_faces, [&](Range it) { return face >= it.first && face < it.end; });
    }

    const Communicator& world_;
    std::string name_;
    TokenFile file_;
    FluentSections sections_;
    MeshFile mesh_;
};

}  // namespace

MeshFile read_fluent(const Communicator& world, const MeshPath& path) { return FluentReader(world, path).read(); }

MeshFile read_gmsh_or_fluent(const Communicator& world, const MeshPath& path) {
    return (TokenFile(path).peek() == '(' ? read_fluent : read_gmsh)(world, path);
}

}  // namespace bora
