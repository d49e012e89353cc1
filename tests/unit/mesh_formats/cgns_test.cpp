#include <cgns_io.h>
#include <cgnslib.h>

#include <numeric>

#include "tests/unit/mesh_formats/sample_mesh.hpp"

namespace bora::sample {
namespace {

using Integers = std::vector<int>;

struct Section {
    std::string name;
    int type, first, last;
    Integers connectivity, offsets;
};

struct Condition {
    std::string name, family, location, kind;
    Integers members;
};

// As it stands, the sample in one MIXED section, with cells 1 to 4 and faces 5 to 7.
struct Contents {
    int storage = CGIO_FILE_ADF;
    bool is_wide = false;  // 64-bit indices and coordinates
    float version = 3.1F;
    std::string zone_type = "Unstructured";
    std::vector<Vec3> nodes = points;
    int stated_nodes = count_of(points);
    std::vector<Section> sections{
        {"all", MIXED, 1, 7, {HEXA_8, 1, 2,      3, 4,     5, 6, 7,  8,       PENTA_6, 2, 9,  3,  6,
                              10,     7, PYRA_5, 5, 6,     7, 8, 11, TETRA_4, 5,       6, 11, 12, QUAD_4,
                              1,      2, 3,      4, TRI_3, 2, 9, 3,  TRI_3,   5,       6, 12}}};
    std::vector<Condition> conditions{{"bc 1", "the floor", "", "ElementRange", {5, 6}},
                                      {"roof", "", "FaceCenter", "PointList", {7}},
                                      {"fluid", "", "CellCenter", "PointRange", {1, 4}}};
};

// Through cgio, since the mid-level calls write only their own version and width.
class Writer {
public:
    Writer(const fs::path& path, const Contents& contents) : contents_(contents) {
        REQUIRE(cgio_open_file(path.c_str(), CGIO_MODE_WRITE, contents.storage, &file_) == 0);
        double root = 0;
        cgio_get_root_id(file_, &root);
        add(root, "CGNSLibraryVersion", "CGNSLibraryVersion_t", "R4", std::vector{contents.version});
        const double base = add(root, "Base", "CGNSBase_t", "I4", Integers{3, 3});
        add_zone(base, "Zone0");
        cgio_close_file(file_);
    }

private:
    template <class Values>
    double add(double parent, const std::string& name, std::string label, const char* type, const Values& values,
               bool is_row = false) {
        const std::array<cgsize_t, 2> extents{1, count_of(values)};
        const int rank = values.empty() ? 0 : is_row ? 2 : 1;
        label.resize(CGIO_MAX_LABEL_LENGTH);  // the HDF5 writer copies this much, however short the label is
        double id = 0;
        REQUIRE(cgio_new_node(file_, parent, name.c_str(), label.c_str(), type, rank, &extents[is_row ? 0 : 1],
                              values.data(), &id) == 0);
        return id;
    }

    double add_indices(double parent, const std::string& name, const char* label, const Integers& values,
                       bool is_row = false) {
        if (!contents_.is_wide) return add(parent, name, label, "I4", values, is_row);
        return add(parent, name, label, "I8", std::vector<std::int64_t>(values.begin(), values.end()), is_row);
    }

    void add_zone(double base, const std::string& name) {
        const double zone = add_indices(base, name, "Zone_t", {contents_.stated_nodes, 4, 0}, true);
        add(zone, "ZoneType", "ZoneType_t", "C1", contents_.zone_type);
        const double grid = add(zone, "GridCoordinates", "GridCoordinates_t", "MT", Integers{});
        for (int axis = 0; axis < 3; ++axis) add_coordinates(grid, axis);
        for (const Section& section : contents_.sections) {
            const double node = add(zone, section.name, "Elements_t", "I4", Integers{section.type, 0});
            add_indices(node, "ElementRange", "IndexRange_t", {section.first, section.last});
            add_indices(node, "ElementConnectivity", "DataArray_t", section.connectivity);
            if (!section.offsets.empty()) add_indices(node, "ElementStartOffset", "DataArray_t", section.offsets);
        }
        const double conditions = add(zone, "ZoneBC", "ZoneBC_t", "MT", Integers{});
        for (const Condition& condition : contents_.conditions) {
            const double node = add(conditions, condition.name, "BC_t", "C1", std::string("BCWall"));
            add_indices(node, condition.kind, condition.kind.ends_with("Range") ? "IndexRange_t" : "IndexArray_t",
                        condition.members, true);
            if (!condition.family.empty()) add(node, "FamilyName", "FamilyName_t", "C1", condition.family);
            if (!condition.location.empty()) add(node, "GridLocation", "GridLocation_t", "C1", condition.location);
        }
    }

    void add_coordinates(double grid, int axis) {
        std::vector<double> values;
        values.reserve(contents_.nodes.size());
        for (const Vec3& point : contents_.nodes) values.push_back(point[axis]);
        const std::string name = fmt::format("Coordinate{}", "XYZ"[axis]);
        if (contents_.is_wide) {
            add(grid, name, "DataArray_t", "R8", values);
        } else {
            add(grid, name, "DataArray_t", "R4", std::vector<float>(values.begin(), values.end()));
        }
    }

    const Contents& contents_;
    int file_ = 0;
};

fs::path write(SharedFolder& folder, const Contents& contents) {
    return folder.make("a.cgns", [&](const fs::path& path) {
        fs::remove(path);
        const Writer writer(path, contents);
    });
}

// A section for each type, out of order, with a second-order tetrahedron and an edge.
std::vector<Section> fixed_sections() {
    return {{"lid", TRI_3, 7, 7, faces[2]},         {"quad", QUAD_4, 5, 5, faces[0]},
            {"triangle", TRI_3, 6, 6, faces[1]},    {"edge", BAR_2, 8, 8, {1, 2}},
            {"hexahedron", HEXA_8, 1, 1, cells[0]}, {"prism", PENTA_6, 2, 2, cells[1]},
            {"pyramid", PYRA_5, 3, 3, cells[2]},    {"tetrahedron", TETRA_10, 4, 4, {5, 6, 11, 12, 1, 2, 3, 4, 7, 8}}};
}

TEST_SUITE("parallel") {
    TEST_CASE("every form of CGNS gives the sample in the order of its element numbers") {
        SharedFolder folder;
        for (const int storage : {CGIO_FILE_ADF, CGIO_FILE_HDF5}) {
            for (const bool is_wide : {false, true}) {
                CAPTURE(storage);
                CAPTURE(is_wide);
                Contents contents{storage, is_wide};
                CHECK(read(write(folder, contents)) == expected());
                contents.version = 4.4F;
                contents.sections[0].offsets = {0, 9, 16, 22, 27, 32, 36, 40};
                CHECK(read(write(folder, contents)) == expected());
                contents.sections = fixed_sections();
                CHECK(read(write(folder, contents)) == expected());
            }
        }
    }

    TEST_CASE("CGNS arrays longer than the buffer are read whole") {
        constexpr int count = 70000;
        SharedFolder folder;
        for (const int storage : {CGIO_FILE_ADF, CGIO_FILE_HDF5}) {
            Contents contents{.storage = storage, .nodes{}, .stated_nodes = count, .conditions{}};
            for (int node = 0; node < count; ++node) contents.nodes.push_back({1.0 * node, 0, 0});
            contents.sections = {{"cells", TETRA_4, 1, count / 4, Integers(count)}};
            std::iota(contents.sections[0].connectivity.begin(), contents.sections[0].connectivity.end(), 1);
            CHECK(read(write(folder, contents)).back() ==
                  "tetrahedron(69996, 0, 0)(69997, 0, 0)(69998, 0, 0)(69999, 0, 0)");
        }
    }

    TEST_CASE("CGNS faces are named by vertex lists, or by their section if it has no condition") {
        SharedFolder folder;
        Contents contents;
        contents.conditions = {{"all", "", "Vertex", "PointRange", {1, 12}},
                               {"the floor", "", "", "PointList", {9, 1, 2, 3, 4}}};
        contents.sections = fixed_sections();
        CHECK(read(write(folder, contents)) == expected({"the floor", "the floor", "all"}));
        contents.conditions = {{"the floor", "", "", "ElementList", {6, 5}}};
        CHECK(read(write(folder, contents)) == expected({"the floor", "the floor", "lid"}));
        contents.sections = Contents().sections;
        CHECK(read(write(folder, contents)) == expected({"the floor", "the floor", ""}));
    }
}

TEST_CASE("a truncated CGNS file is refused") {
    SharedFolder folder;
    check_truncations_refused(write(folder, {CGIO_FILE_ADF}), 4096, 97);  // the last block ends in padding
    check_truncations_refused(write(folder, {CGIO_FILE_HDF5}), 1, 397);
}

TEST_CASE("a fault in a CGNS file is named with its node") {
    SharedFolder folder;
    const auto check = [&](void (*spoil)(Contents&), const char* words) {
        Contents contents;
        spoil(contents);
        check_refused(write(folder, contents), words);
    };
    check([](Contents& file) { file.sections[0].connectivity[1] = 13; }, "/Base/Zone0: an element uses node 13");
    check([](Contents& file) { file.zone_type = "Structured"; }, "/Base/Zone0: a structured zone must have");
    check([](Contents& file) { file.sections[0].connectivity[9] = 99; }, "all: unknown element type 99");
    check([](Contents& file) { file.sections[0].last = 2000000000; }, "all/ElementConnectivity: the array ends");
    check([](Contents& file) { file.sections[0].last = 6; }, "more than the 6 elements");
    check([](Contents& file) { file.sections[0].type = HEXA_8; }, "not the 7 elements of 8 nodes");
    check([](Contents& file) { file.sections.push_back(fixed_sections()[0]); }, "overlap");
    check([](Contents& file) { file.stated_nodes = 2000000000; }, "CoordinateX: it has 12 values");
    check([](Contents& file) { file.nodes[2].z = NAN; }, "GridCoordinates: node 3 has a coordinate that is not finite");
    check_refused(folder.write("a.cgns", "some text"), "not a CGNS file");
}

}  // namespace
}  // namespace bora::sample
