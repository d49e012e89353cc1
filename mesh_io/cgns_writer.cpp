#include "mesh_io/cgns_writer.hpp"

#include <cgnslib.h>

#include <map>
#include <set>

#include "mesh_io/cell_faces.hpp"
#include "mesh_io/formats/cgns_draft.hpp"

namespace bora {
namespace {

using Node = CgnsDraft::Node;
using Rows = Ragged<GlobalIndex>;

constexpr std::size_t longest_name = 32;
constexpr std::array<int, shape_table.size()> cgns_element_types{
    CGNS_ENUMV(TRI_3),   CGNS_ENUMV(QUAD_4), CGNS_ENUMV(TETRA_4), CGNS_ENUMV(PYRA_5),
    CGNS_ENUMV(PENTA_6), CGNS_ENUMV(HEXA_8), CGNS_ENUMV(NGON_n),  CGNS_ENUMV(NFACE_n)};

// Node names are short, distinct among siblings, and without a slash.
class Names {
public:
    std::string add(std::string wanted) {
        std::ranges::replace(wanted, '/', '_');
        for (int copy = 1;; ++copy) {
            const std::string ending = copy > 1 ? fmt::format("~{}", copy) : "";
            std::size_t length = std::min(wanted.size(), longest_name - ending.size());
            while (length < wanted.size() && (wanted[length] & 0xC0) == 0x80) --length;  // inside a UTF-8 letter
            if (std::string name = wanted.substr(0, length) + ending; taken_.insert(name).second) return name;
        }
    }

private:
    std::set<std::string> taken_{
        ".", "Zone", "ZoneType", "ZoneBC", "GridCoordinates", "FlowSolution", "GridLocation", "DataClass"};
};

std::string standard_name(const CellField& field, int component) {
    const std::map<std::string, std::string> standard{{"density", "Density"},
                                                      {"velocity", "Velocity"},
                                                      {"pressure", "Pressure"},
                                                      {"temperature", "Temperature"},
                                                      {"mach", "Mach"},
                                                      {"eddy_viscosity", "ViscosityEddy"},
                                                      {"nu_tilde", "TurbulentSANuTilde"},
                                                      {"k", "TurbulentEnergyKinetic"},
                                                      {"omega", "TurbulentDissipationRate"}};
    std::string name = standard.contains(field.name) ? standard.at(field.name) : field.name;
    if (field.components == 1) return name;
    return field.components == 3 ? name + "XYZ"[component] : fmt::format("{}_{}", name, component);
}

class ZoneWriter {
public:
    ZoneWriter(const Communicator& world, CgnsDraft& file, Node zone, const Mesh& mesh)
        : world_(world),
          file_(file),
          zone_(zone),
          mesh_(mesh),
          is_general_(world.any(std::ranges::any_of(mesh.shapes, [](Shape it) { return traits(it).node_count == 0; }))),
          has_nface_(is_general_ && mesh.dimension == 3) {
        // Readers take NGON_n only on its own, so one such cell makes all the others general too.
        const auto shape = [&](std::size_t cell) {
            return is_general_ ? shape_of(mesh.dimension, 0) : mesh.shapes[cell];
        };
        by_shape_ = group_into_rows(
            shape_table.size(), mesh.shapes.size(),
            [&](std::size_t cell) { return static_cast<std::size_t>(shape(cell)); },
            [](std::size_t cell) { return static_cast<Index>(cell); });
    }

    void add_points() {
        const Node grid = file_.add(zone_, "GridCoordinates", "GridCoordinates_t");
        for (int axis = 0; axis < mesh_.dimension; ++axis) {
            Ragged<double> values;
            for (const Vec3& point : mesh_.points) values.values.push_back(point[axis]);
            values.end_row();
            file_.add_array(grid, fmt::format("Coordinate{}", "XYZ"[axis]), values);
        }
    }

    // Returns each boundary's first and last element.
    std::vector<std::vector<GlobalIndex>> add_elements(std::span<const std::string> boundaries) {
        if (!has_nface_) {
            for (std::size_t shape = 0; shape < shape_table.size(); ++shape) {
                add_section(shape_table[shape].name, cgns_element_types[shape],
                            from_one(select_rows(mesh_.cell_nodes, by_shape_[shape])));
            }
        }
        std::vector<std::vector<Side>> sides(boundaries.size() + 1);  // the interior ones last
        for (Index cell = 0; cell < mesh_.cells.own_count(); ++cell) {
            for (int face = 0; face < count_of(mesh_.across[cell]); ++face) {
                const Across& beyond = mesh_.across[cell][face];
                if (beyond.has_boundary()) sides[beyond.boundary].push_back({cell, face});
                if (has_nface_ && !beyond.has_boundary() && beyond.cell > mesh_.cells.first() + cell)
                    sides.back().push_back({cell, face});
            }
        }
        if (has_nface_) {
            face_numbers_ = {mesh_.across.starts, std::vector<GlobalIndex>(mesh_.across.values.size())};
            add_faces("interior faces", sides.back());
        }
        std::vector<std::vector<GlobalIndex>> ranges;
        for (std::size_t boundary = 0; boundary < boundaries.size(); ++boundary) {
            const GlobalIndex first = next_element_;
            add_faces(boundaries[boundary], sides[boundary]);
            ranges.push_back({first, next_element_ - 1});
        }
        if (has_nface_) add_polyhedra();
        return ranges;
    }

    void add_fields(std::span<const CellField> fields) {
        const Node solution = file_.add(zone_, "FlowSolution", "FlowSolution_t");
        file_.add_text(solution, "GridLocation", "GridLocation_t", "CellCenter");
        Names names;
        for (const CellField& field : fields) {
            for (int i = 0; i < (field.components == 3 ? mesh_.dimension : field.components); ++i) {
                Ragged<double> values{by_shape_.starts, {}};
                for (const Index cell : by_shape_.values) values.values.push_back(field.value(cell, i));
                file_.add_array(solution, names.add(standard_name(field, i)), values);
            }
        }
    }

private:
    struct Side {
        Index cell;
        int face;
    };

    static Rows from_one(Rows rows) {
        for (GlobalIndex& node : rows.values) ++node;
        return rows;
    }

    // Returns the element number of this rank's first row.
    GlobalIndex add_section(const std::string& name, int type, Rows rows) {
        const Distribution numbers(world_, count_of(rows));
        if (numbers.total() == 0) return 0;
        const GlobalIndex first = std::exchange(next_element_, next_element_ + numbers.total());
        const Node section = file_.add_integers(zone_, names_.add(name), "Elements_t", {type, 0});
        file_.add_integers(section, "ElementRange", "IndexRange_t", {first, next_element_ - 1});
        if (type == CGNS_ENUMV(NGON_n) || type == CGNS_ENUMV(NFACE_n)) {
            const GlobalIndex before = world_.sum_of_lower_ranks(static_cast<GlobalIndex>(rows.values.size()));
            Rows offsets;
            offsets.push_back(std::span(rows.starts).subspan(world_.is_root() ? 0 : 1));
            for (GlobalIndex& offset : offsets.values) offset += before;
            file_.add_array(section, "ElementStartOffset", offsets);
        }
        rows.starts = {0, rows.values.size()};
        file_.add_array(section, "ElementConnectivity", rows);
        return first + numbers.first();
    }

    void add_faces(const std::string& name, std::span<const Side> sides) {
        std::array<Rows, 2> rows;  // quadrilaterals need a section of their own
        for (const auto [cell, face] : sides) {
            const auto corners = corners_of(mesh_.shapes[cell], face, mesh_.cell_nodes[cell]);
            rows[!has_nface_ && corners.size == 4 ? 1 : 0].push_back(corners);
        }
        const int type = has_nface_ ? CGNS_ENUMV(NGON_n) : mesh_.dimension == 2 ? CGNS_ENUMV(BAR_2) : CGNS_ENUMV(TRI_3);
        GlobalIndex number = add_section(name, type, from_one(std::move(rows[0])));
        add_section(name, CGNS_ENUMV(QUAD_4), from_one(std::move(rows[1])));
        if (!has_nface_) return;
        for (const auto [cell, face] : sides) face_numbers_[cell][face] = number++;
    }

    // A face that the neighbour has listed points inwards.
    void add_polyhedra() {
        constexpr auto stride = static_cast<GlobalIndex>(max_cell_faces);
        std::vector<GlobalIndex> wanted;
        for (std::size_t side = 0; side < face_numbers_.values.size(); ++side) {
            const Across& beyond = mesh_.across.values[side];
            if (face_numbers_.values[side] == 0)
                wanted.push_back(beyond.cell * stride + static_cast<GlobalIndex>(beyond.face));
        }
        const std::vector<GlobalIndex> numbers = world_.ask<GlobalIndex>(
            wanted, [&](GlobalIndex side) { return mesh_.cells.rank_of(side / stride); },
            [&](GlobalIndex side) { return face_numbers_[side / stride - mesh_.cells.first()][side % stride]; });
        auto next = numbers.begin();
        for (GlobalIndex& number : face_numbers_.values) number = number == 0 ? -*next++ : number;
        add_section("polyhedron", CGNS_ENUMV(NFACE_n), std::move(face_numbers_));
    }

    const Communicator& world_;
    CgnsDraft& file_;
    Node zone_;
    const Mesh& mesh_;
    bool is_general_, has_nface_;
    Ragged<Index> by_shape_;
    Rows face_numbers_;  // for each face of each cell
    Names names_;
    GlobalIndex next_element_ = 1;
};

}  // namespace

void write_cgns(const Communicator& world, const std::filesystem::path& path, const Mesh& mesh,
                std::span<const std::string> conditions, std::span<const CellField> fields) {
    CgnsDraft file(world, path);
    const Node base = file.add_integers(file.root(), "Base", "CGNSBase_t", {mesh.dimension, mesh.dimension});
    file.add_text(base, "DataClass", "DataClass_t", "NormalizedByUnknownDimensional");
    const Node zone = file.add_integers(base, "Zone", "Zone_t", {mesh.nodes.total(), mesh.cells.total(), 0}, {1, 3});
    file.add_text(zone, "ZoneType", "ZoneType_t", "Unstructured");
    Names families;
    std::vector<std::string> names = mesh.boundary_names();
    for (std::string& name : names) name = families.add(name);

    ZoneWriter writer(world, file, zone, mesh);
    writer.add_points();
    const auto ranges = writer.add_elements(names);
    const Node all_conditions = file.add(zone, "ZoneBC", "ZoneBC_t");
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Node family = file.add(base, names[i], "Family_t");
        file.add_text(family, "FamilyBC", "FamilyBC_t", conditions.empty() ? "UserDefined" : conditions[i]);
        const Node condition = file.add_text(all_conditions, names[i], "BC_t", "FamilySpecified");
        file.add_text(condition, "FamilyName", "FamilyName_t", names[i]);
        file.add_text(condition, "GridLocation", "GridLocation_t", mesh.dimension == 2 ? "EdgeCenter" : "FaceCenter");
        file.add_integers(condition, "PointRange", "IndexRange_t", ranges[i], {1, 2});
    }
    if (!fields.empty()) writer.add_fields(fields);
    file.commit();
}

}  // namespace bora
