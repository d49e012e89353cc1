#include <cgnslib.h>

#include <functional>
#include <numbers>

#include "mesh_io/geometry.hpp"
#include "tests/unit/mesh_formats/sample_mesh.hpp"

namespace bora::sample {
namespace {

using Indices = std::vector<cgsize_t>;
using Place = std::function<Vec3(double i, double j, double k)>;  // of a vertex, counted from 0

// Every call but the first of a zone applies to the latest zone.
class Zones {
public:
    Zones(const fs::path& path, int dimension, int storage) : dimension_(dimension) {
        fs::remove(path);
        cg_set_file_type(storage);
        check(cg_open(path.c_str(), CG_MODE_WRITE, &file_));
        check(cg_base_write(file_, "Base", dimension, 3, &latest_));
    }
    Zones(const Zones&) = delete;
    Zones& operator=(const Zones&) = delete;
    ~Zones() { cg_close(file_); }

    void block(const char* name, Indices sizes, const Place& place, int rind = 0) {
        Indices stated = sizes;
        for (const cgsize_t size : sizes) stated.push_back(size - 1);
        stated.resize(9);
        check(cg_zone_write(file_, 1, name, stated.data(), Structured, &zone_));
        if (rind > 0) {
            check(cg_grid_write(file_, 1, zone_, "GridCoordinates", &latest_));
            check(cg_goto(file_, 1, "Zone_t", zone_, "GridCoordinates_t", 1, "end"));
            check(cg_rind_write(std::array{rind, 0, 0, rind, rind, rind}.data()));
        }
        sizes.resize(3, 1);
        std::vector<Vec3> nodes;
        for (int k = -rind; k < sizes[2] + rind; ++k) {
            for (int j = 0; j < sizes[1] + rind; ++j) {
                for (int i = -rind; i < sizes[0]; ++i) nodes.push_back(place(i, j, k));
            }
        }
        coordinates(nodes);
    }

    // The unit cube, moved along x, with its side at the lower x as a section.
    void cube(const char* name, double x) {
        check(cg_zone_write(file_, 1, name, Indices{8, 1, 0}.data(), Unstructured, &zone_));
        std::vector<Vec3> nodes(points.begin(), points.begin() + 8);
        for (Vec3& node : nodes) node.x += x;
        coordinates(nodes);
        check(cg_section_write(file_, 1, zone_, "cell", HEXA_8, 1, 1, 0, Indices{1, 2, 3, 4, 5, 6, 7, 8}.data(),
                               &latest_));
        check(cg_section_write(file_, 1, zone_, "side", QUAD_4, 2, 2, 0, Indices{1, 4, 8, 5}.data(), &latest_));
    }

    void boundary(const char* name, const Indices& members, GridLocation_t location = Vertex,
                  PointSetType_t kind = PointRange) {
        check(cg_boco_write(file_, 1, zone_, name, BCWall, kind, count_of(members) / dimension_, members.data(),
                            &latest_));
        check(cg_boco_gridlocation_write(file_, 1, zone_, latest_, location));
    }

    void family(const char* name) const {
        check(cg_goto(file_, 1, "Zone_t", zone_, "ZoneBC_t", 1, "BC_t", latest_, "end"));
        check(cg_famname_write(name));
    }

    void join(const char* name, const char* donor, const Indices& here, const Indices& there,
              const std::vector<int>& transform = {1, 2, 3}) {
        check(cg_1to1_write(file_, 1, zone_, name, donor, here.data(), there.data(), transform.data(), &latest_));
    }

    void join_vertices(const char* donor, const Indices& here, const Indices& there) {
        check(cg_conn_write(file_, 1, zone_, "join", Vertex, Abutting1to1, PointList, count_of(here), here.data(),
                            donor, Structured, PointListDonor, Integer, count_of(here), there.data(), &latest_));
    }

    void periodic(float shift) const {
        const std::array<float, 3> zero{};
        check(cg_1to1_periodic_write(file_, 1, zone_, latest_, zero.data(), zero.data(),
                                     std::array{shift, 0.F, 0.F}.data()));
    }

private:
    static void check(int status) { REQUIRE_MESSAGE(status == CG_OK, std::string(cg_get_error())); }

    void coordinates(const std::vector<Vec3>& nodes) {
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<double> values(nodes.size());
            std::ranges::transform(nodes, values.begin(), [&](Vec3 node) { return node[axis]; });
            const std::string name = fmt::format("Coordinate{}", "XYZ"[axis]);
            check(cg_coord_write(file_, 1, zone_, RealDouble, name.c_str(), values.data(), &latest_));
        }
    }

    int dimension_;
    int file_ = 0, zone_ = 0, latest_ = 0;
};

struct Drawing {
    int dimension;
    std::function<void(Zones&)> draw;
    std::vector<std::array<std::string, 2>> periodic;
};

MeshSettings write(SharedFolder& folder, const Drawing& drawing, int storage = CG_FILE_ADF) {
    const auto write_to = [&](const fs::path& path) {
        Zones zones(path, drawing.dimension, storage);
        drawing.draw(zones);
    };
    return {folder.make("zones.cgns", write_to), 1, drawing.periodic};
}

std::string summary(const Mesh& mesh) {
    const Elements located = locate(Communicator(MPI_COMM_SELF), mesh, mesh.cell_nodes);
    std::map<std::string, int> counts;
    double volume = 0;
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        ++counts[traits(mesh.shapes[cell]).name];
        volume += located.cell_geometry(cell, mesh.shapes[cell]).volume;
    }
    for (const Across& across : mesh.across.values) {
        if (across.has_boundary()) ++counts[mesh.boundaries[across.boundary].name];
    }
    std::string text = fmt::format("volume {:.6g}, nodes {}", volume, mesh.nodes.total());
    for (const auto& [name, count] : counts) text += fmt::format(", {} {}", name, count);
    return text;
}

void check_mesh(const Drawing& drawing, const std::string& expected) {
    SharedFolder folder;
    const Communicator world;
    const Communicator alone(MPI_COMM_SELF);
    for (const int storage : {CG_FILE_ADF, CG_FILE_HDF5}) {
        const MeshSettings settings = write(folder, drawing, storage);
        const Mesh whole = load_mesh(alone, settings);
        CHECK(summary(whole) == expected);
        const Mesh sliced = load_mesh(world, settings);
        CHECK(fingerprint(world, sliced) == fingerprint(alone, whole));
        CHECK(world.gather_rows(std::span(sliced.points)).values == whole.points);
        CHECK(std::ranges::equal(world.gather_rows(std::span(sliced.across.values)).values, whole.across.values,
                                 [](Across a, Across b) { return a.cell == b.cell && a.boundary == b.boundary; }));
    }
}

Place lattice(Vec3 origin = {}) {
    return [=](double i, double j, double k) { return origin + Vec3{i, j, k}; };
}

// Two blocks whose first cells are thin, above and below a plate of no thickness on 0 < x < 2, with a wake behind it.
Drawing plate(bool states_wake, bool names_plate) {
    return {
        3, [=](Zones& zones) {
            const auto height = [](double level) { return level == 1 ? 1e-6 : level / 2; };
            zones.block("upper", {5, 3, 2}, [&](double i, double j, double k) { return Vec3{i, height(j), k}; });
            if (names_plate) zones.boundary("plate", {3, 1, 2, 1, 1, 1});
            zones.block("lower", {2, 5, 3}, [&](double i, double j, double k) { return Vec3{4 - j, -height(k), i}; });
            if (names_plate) zones.boundary("plate", {1, 3, 1, 2, 5, 1});
            if (states_wake) zones.join("wake", "upper", {1, 1, 1, 2, 3, 1}, {5, 1, 1, 3, 1, 2}, {3, -1, -2});
        }};
}

TEST_SUITE("parallel") {
    TEST_CASE("a structured zone's boundaries may be given in every way, and rind planes are left out") {
        const auto draw = [](Zones& zones) {
            zones.block("block", {4, 3, 3}, lattice(), 1);
            zones.boundary("a", {1, 3, 3, 1, 1, 1});
            zones.boundary("b", {4, 1, 1, 4, 2, 2}, IFaceCenter);
            zones.boundary("c", {1, 1, 1, 3, 1, 2}, FaceCenter);
            zones.boundary("also c", {1, 3, 1, 4, 3, 3}, FaceCenter);
            zones.family("c");
            zones.boundary("d", {1, 1, 1, 2, 1, 1, 1, 2, 1, 2, 2, 1}, Vertex, PointList);
            zones.boundary("e", {1, 1, 3, 3, 2, 3}, KFaceCenter, PointList);
            zones.boundary("edge", {1, 1, 1, 4, 1, 1});
        };
        check_mesh({3, draw}, "volume 12, nodes 36, a 4, b 4, c 12, d 1, e 2, hexahedron 12, unnamed 9");
    }

    TEST_CASE("a wake is joined and the plate before it is not") {
        const std::string start = "volume 8, nodes 54, hexahedron 16, ";
        check_mesh(plate(true, true), start + "plate 4, unnamed 48");
        check_mesh(plate(false, true), start + "plate 4, unnamed 48");
        check_mesh(plate(true, false), start + "unnamed 52");
    }

    TEST_CASE("an O-grid is closed, whether or not it says so, and cells at its pole are triangles") {
        for (const bool is_stated : {false, true}) {
            const auto draw = [&](Zones& zones) {
                zones.block("ring", {5, 3}, [](double i, double j, double) {
                    return j * Vec3{std::cos(i * std::numbers::pi / 2), std::sin(i * std::numbers::pi / 2), 0};
                });
                zones.boundary("pole", {1, 1, 5, 1});
                zones.boundary("rim", {1, 3, 4, 3}, EdgeCenter);
                if (is_stated) zones.join("seam", "ring", {1, 1, 1, 3}, {5, 1, 5, 3});
            };
            check_mesh({2, draw}, "volume 8, nodes 9, quadrilateral 4, rim 4, triangle 4");
        }
    }

    TEST_CASE("a ball's cells become tetrahedra, pyramids and prisms") {
        const auto draw = [](Zones& zones) {
            zones.block("ball", {3, 5, 5}, [](double r, double j, double k) {
                const double polar = j * std::numbers::pi / 4;
                const double azimuth = k * std::numbers::pi / 2;
                return r *
                       Vec3{std::sin(polar) * std::cos(azimuth), std::sin(polar) * std::sin(azimuth), std::cos(polar)};
            });
            zones.boundary("skin", {3, 1, 1, 3, 5, 5});
        };
        check_mesh({3, draw}, "volume 18.2091, nodes 29, hexahedron 8, prism 8, pyramid 8, skin 16, tetrahedron 8");
    }

    TEST_CASE("eight blocks meet in one node, with noise and without connections") {
        const auto draw = [](Zones& zones) {
            for (const std::string name : {"000", "001", "010", "011", "100", "101", "110", "111"}) {
                const auto offset = [&](int axis) { return name[axis] == '1' ? 2 + 1e-9 : 0; };
                zones.block(name.c_str(), {3, 3, 3}, lattice({offset(0), offset(1), offset(2)}));
            }
        };
        check_mesh({3, draw}, "volume 64, nodes 125, hexahedron 64, unnamed 96");
    }

    TEST_CASE("structured and unstructured zones are joined") {
        for (const bool is_stated : {false, true}) {
            const auto draw = [&](Zones& zones) {
                zones.block("block", {3, 2, 2}, lattice());
                zones.cube("cube", 2);
                if (is_stated) zones.join_vertices("block", {1, 4, 8, 5}, {3, 1, 1, 3, 2, 1, 3, 2, 2, 3, 1, 2});
            };
            check_mesh({3, draw}, "volume 3, nodes 16, hexahedron 3, unnamed 14");
        }
    }

    TEST_CASE("periodic connections become boundaries that can be paired") {
        const auto draw = [](Zones& zones) {
            zones.block("block", {4, 3}, lattice());
            zones.join("left", "block", {1, 1, 1, 3}, {4, 1, 4, 3});
            zones.periodic(3);
            zones.join("right", "block", {4, 1, 4, 3}, {1, 1, 1, 3});
            zones.periodic(-3);
        };
        check_mesh({2, draw, {{"left", "right"}}}, "volume 6, nodes 12, left 2, quadrilateral 6, right 2, unnamed 6");
    }
}

TEST_CASE("a cell that lists nodes twice is simplified in other formats too") {
    SharedFolder folder;
    const fs::path path = folder.write("a.su2",
                                       "NDIME= 3\nNELEM= 1\n12 0 1 2 2 3 3 3 3\nNPOIN= 4\n0 0 0\n6 0 0\n0 1 0\n0 0 1\n"
                                       "NMARK= 1\nMARKER_TAG= floor\nMARKER_ELEMS= 2\n9 0 1 2 2\n9 3 3 3 3\n");
    CHECK(summary(load_mesh(Communicator(), {path})) == "volume 1, nodes 4, floor 1, tetrahedron 1, unnamed 3");
}

TEST_CASE("faults in zones and their connections are named") {
    SharedFolder folder;
    const auto check = [&](const std::function<void(Zones&)>& spoil, const char* words) {
        const auto draw = [&](Zones& zones) {
            zones.block("block", {4, 3, 3}, lattice());
            spoil(zones);
        };
        CHECK_THROWS_WITH_AS(load_mesh(Communicator(), write(folder, {3, draw})), doctest::Contains(words), InputError);
    };
    const Indices left{1, 1, 1, 1, 3, 3};
    check([&](Zones& zones) { zones.boundary("a", {1, 1, 1, 1, 4, 3}); }, "a/PointRange: (1, 4, 3) is outside");
    check([&](Zones& zones) { zones.join("a", "lost", left, left); }, "no zone 'lost'");
    check([&](Zones& zones) { zones.join("a", "block", left, {4, 1, 1, 4, 3, 3}); }, "which lie apart");
    check(
        [&](Zones& zones) {
            for (const char* name : {"a", "b"}) zones.boundary(name, left);
        },
        "in two boundaries");
    const auto pinched = [](double i, double j, double k) { return Vec3{9 + i, j, i + j == 0 ? 0 : k}; };
    check([&](Zones& zones) { zones.block("pinched", {2, 2, 2}, pinched); }, "is no simpler shape");
}

}  // namespace
}  // namespace bora::sample
