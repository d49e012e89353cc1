// SU2's native text format. Its sections come in any order, so one pass finds them and a second reads the slice.
#include <optional>
#include <string>

#include "mesh_io/formats/input_file.hpp"
#include "mesh_io/formats/list.hpp"
#include "mesh_io/formats/slice.hpp"

namespace bora {
namespace {

constexpr GlobalIndex shortest_line = 3;

// By VTK's numbers.
ElementType read_type(InputFile& file) {
    const int code = file.number<int>();
    switch (code) {
        case 3:
            return line_type();
        case 5:
            return shape_type(Shape::triangle);
        case 9:
            return shape_type(Shape::quadrilateral);
        case 10:
            return shape_type(Shape::tetrahedron);
        case 12:
            return shape_type(Shape::hexahedron);
        case 13:
            return shape_type(Shape::prism);
        case 14:
            return shape_type(Shape::pyramid);
        default:
            file.fail(fmt::format("unknown element type {}; SU2 has 3, 5, 9, 10, 12, 13 and 14", code));
    }
}

struct Su2Section {
    InputFile::Position start;
    GlobalIndex count = 0;
};

class Su2Reader {
public:
    Su2Reader(const Communicator& world, const MeshPath& path) : world_(world), file_(path, '%') {}

    MeshFile read() {
        find_sections();
        read_points();
        read_cells();
        read_markers();
        return std::move(mesh_);
    }

private:
    void find_sections() {
        bool in_foreign_section = false;  // FFD boxes, periodic transformations and the like
        while (file_.try_next_line()) {
            const std::string keyword = take_keyword();
            if (!keyword.empty()) {
                in_foreign_section = !note_section(keyword);
            } else if (!in_foreign_section) {
                file_.fail_expecting("a keyword such as NPOIN= (is the count above too small?)");
            }
        }
        require(dimension_.has_value(), "NDIME=");
        require(cells_.has_value(), "NELEM=");
        require(points_.has_value(), "NPOIN=");
        require(marker_count_.has_value(), "NMARK=");
        if (*marker_count_ != count_of(markers_)) {
            file_.fail(
                fmt::format("NMARK= is {}, but the file ends after {} marker(s)", *marker_count_, markers_.size()));
        }
    }

    void require(bool found, const char* keyword) const {
        if (!found) file_.fail(fmt::format("the file ends without {}: it is truncated, or not an SU2 mesh", keyword));
    }

    // Empty if the line has none.
    std::string take_keyword() {
        const std::size_t equals = file_.rest().find('=');
        if (equals == std::string_view::npos) return {};
        std::string keyword(trimmed(file_.rest().substr(0, equals)));
        file_.drop(equals + 1);
        return keyword;
    }

    bool note_section(std::string_view keyword) {
        if (keyword == "NZONE") {
            refuse_zones_if(file_.number<int>() > 1);
        } else if (keyword == "NDIME") {
            refuse_zones_if(dimension_.has_value());
            dimension_ = file_.number<int>();
            if (*dimension_ != 2 && *dimension_ != 3) file_.fail("NDIME= must be 2 or 3");
        } else if (keyword == "NPOIN") {
            refuse_zones_if(points_.has_value());
            points_ = pass_section("points", [] {});
            // A cut in the last number would move a point, and no later check could tell.
            if (file_.line_lacks_newline()) file_.fail("the last point has no line end, so the file may be truncated");
        } else if (keyword == "NELEM") {
            refuse_zones_if(cells_.has_value());
            cells_ = pass_section("elements", [&] { census_.add(read_type(file_), 1); });
        } else if (keyword == "NMARK") {
            marker_count_ = file_.number<Index>();
        } else if (keyword == "MARKER_TAG") {
            note_marker();
        } else {
            return false;
        }
        return true;
    }

    void refuse_zones_if(bool several) const {
        if (several) file_.fail("the file has several zones, and Bora reads one: export the fluid as a single zone");
    }

    void note_marker() {
        const std::string& name = mesh_.boundary_names.emplace_back(trimmed(file_.rest()));
        if (name.empty()) file_.fail_expecting("the marker's name");
        if (name == "SEND_RECEIVE") {
            file_.fail("SEND_RECEIVE marks halo cells that SU2 added: use the mesh from before that step");
        }
        file_.next_line();
        if (take_keyword() != "MARKER_ELEMS") file_.fail_expecting("MARKER_ELEMS=");
        markers_.push_back(pass_section("marker elements", [] {}));
    }

    template <class Visit>
    Su2Section pass_section(const char* items, Visit visit) {
        const Su2Section section{file_.position(),
                                 file_.plausible_count(file_.number<GlobalIndex>(), shortest_line, items)};
        for (GlobalIndex passed = 0; passed < section.count; ++passed) {
            file_.next_line();
            if (const char first = file_.rest().front(); first == 'N' || first == 'M') {
                if (!take_keyword().empty()) {
                    file_.fail(fmt::format("the section ends after {} of its {} {}", passed, section.count, items));
                }
            }
            visit();
        }
        return section;
    }

    template <class Visit>
    void for_own_lines(const Su2Section& section, Share& share, Visit visit) {
        const Range own = share.take(section.count);
        if (own.size() == 0) return;
        file_.seek(section.start);
        file_.skip_lines(own.first);
        for (GlobalIndex line = own.first; line < own.end; ++line) {
            file_.next_line();
            visit(line);
        }
    }

    // As in SU2, a point's number is its position, whatever index follows the coordinates.
    void read_points() {
        Share share = reserve_nodes(world_, mesh_, points_->count);
        for_own_lines(*points_, share, [&](GlobalIndex node) {
            Vec3 point;
            for (int axis = 0; axis < *dimension_; ++axis) point[axis] = file_.number<double>();
            mesh_.node_tags.push_back(node);
            add_point(mesh_, point, file_);
        });
    }

    void read_cells() {
        Share share = reserve_cells(world_, mesh_, census_);
        if (census_.cells().elements != cells_->count || (cells_->count > 0 && mesh_.dimension != *dimension_)) {
            file_.seek(cells_->start);
            file_.fail(fmt::format("not all of these elements have the {} dimensions that NDIME= states", *dimension_));
        }
        for_own_lines(*cells_, share, [&](GlobalIndex /*cell*/) {
            const ElementType type = read_type(file_);
            add_cell(mesh_, type, read_corners(type));
        });
    }

    void read_markers() {
        GlobalIndex total = 0;
        for (const Su2Section& marker : markers_) total += marker.count;
        Share share = reserve_faces(world_, mesh_, total);
        for (Index boundary = 0; boundary < count_of(markers_); ++boundary) {
            for_own_lines(markers_[boundary], share, [&](GlobalIndex /*face*/) {
                const ElementType type = read_type(file_);
                if (type.dimension != *dimension_ - 1) {
                    file_.fail(fmt::format("this element cannot be a face of a {}D mesh", *dimension_));
                }
                add_face(mesh_, boundary, type, read_corners(type));
            });
        }
    }

    CornerTags read_corners(const ElementType& type) {
        const bool is_mirrored = type.shape == Shape::prism;  // VTK's base faces away from the top
        CornerTags corners{};
        for (int i = 0; i < type.corner_count; ++i) {
            corners[is_mirrored ? traits(type.shape).mirrored[i] : i] = file_.number<GlobalIndex>();
        }
        return corners;
    }

    const Communicator& world_;
    InputFile file_;
    MeshFile mesh_;
    std::optional<int> dimension_;
    std::optional<Index> marker_count_;
    std::optional<Su2Section> points_, cells_;
    std::vector<Su2Section> markers_;
    Census census_;
};

}  // namespace

MeshFile read_su2(const Communicator& world, const MeshPath& path) { return Su2Reader(world, path).read(); }

}  // namespace bora
