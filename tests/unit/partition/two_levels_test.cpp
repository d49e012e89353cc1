#include <doctest/doctest.h>

#include "partition/cell_sizes.hpp"
#include "partition/coordinate_bisection.hpp"
#include "partition/device_partition.hpp"
#include "partition/rank_partition.hpp"
#include "partition/shares.hpp"

namespace bora {
namespace {

struct Cube {
    static constexpr GlobalIndex side = 24, cells = side * side * side;

    Communicator world;
    Mesh mesh = load_mesh(world, {.source = Box{3, {side, side, side}, {}, {1, 1, 1}}});

    [[nodiscard]] RankMesh part(const std::vector<double>& speeds) const {
        return gather_rank_mesh(world, mesh, partition_among_ranks(world, mesh, speeds));
    }
    [[nodiscard]] RankMesh equal_part() const { return part(std::vector(world.size(), 1.0)); }
};

// The own cells within the halo's depth of another rank's.
std::vector<bool> near_other_ranks(const RankMesh& mesh) {
    std::vector<bool> is_near(mesh.own_end);
    for (int layer = 0; layer < linear_halo_depth; ++layer) {
        const std::vector<bool> before = is_near;
        for (Index cell = 0; cell < mesh.own_end; ++cell) {
            for (const Across& beyond : mesh.across[cell]) {
                if (beyond.has_cell() && (beyond.cell >= mesh.own_end || before[beyond.cell])) is_near[cell] = true;
            }
        }
    }
    return is_near;
}

TEST_CASE("a brick has the same sizes when it is given as a polyhedron") {
    const Communicator alone(MPI_COMM_SELF);
    const Mesh mesh = load_mesh(alone, {.source = Box{3, {1, 1, 1}, {}, {1, 2, 3}}});
    RankMesh part = gather_rank_mesh(alone, mesh, std::vector{0});
    Ragged<Index> faces;
    for (int face = 0; face < 6; ++face) {
        const auto corners = corners_of<Index>(Shape::hexahedron, face, part.elements.nodes[0]);
        faces.values.insert(faces.values.end(), corners.begin(), corners.end());
        faces.values.push_back(corners[0]);
    }
    faces.end_row();
    part.elements.nodes = faces;
    part.shapes[0] = Shape::polyhedron;

    const CellSizes sizes = measure_cell(part, 0);
    CHECK(sizes.longest == doctest::Approx(3));
    CHECK(sizes.shortest == doctest::Approx(1));
    for (int i = 1; i < 4; ++i) CHECK(norm(cross(sizes.diagonals[0], sizes.diagonals[i])) > 1);
}

TEST_SUITE("parallel") {
    TEST_CASE_FIXTURE(Cube, "ranks get cells in proportion to their speeds, however uneven") {
        for (const double slow : {0.97, 0.3, 0.01}) {
            for (const int fast_rank : {0, world.size() - 1}) {
                std::vector speeds(world.size(), slow);
                speeds[fast_rank] = 0.97;
                const Index own = part(speeds).own_end;
                const double due = normalized(speeds)[world.rank()] * cells;
                CHECK(world.sum(GlobalIndex{own}) == cells);
                CHECK(own <= 1.05 * due);
                CHECK(own >= 0.8 * due);
            }
        }
    }

    TEST_CASE_FIXTURE(Cube, "planes give each rank its exact share, even none, behind a flat cut") {
        for (const double first_speed : {1.0, 0.37, 0.0}) {
            if (first_speed == 0 && world.size() == 1) continue;
            std::vector speeds(world.size(), 1.0);
            speeds[0] = first_speed;
            const RankMesh own = gather_rank_mesh(world, mesh, bisect_by_coordinates(world, mesh, speeds));
            CHECK(std::abs(own.own_end - normalized(speeds)[world.rank()] * cells) <= 1);
            CHECK(own.first_layer_end - own.own_end <= 1.5 * side * side);
        }
    }

    TEST_CASE_FIXTURE(Cube, "devices get their shares, and moving a cut moves only the cells that it passes") {
        const RankMesh own = equal_part();
        const DevicePartition line(own, 3);
        const std::vector<int> before = line.assign(std::vector{0.9, 0.01, 0.09}, {});
        const std::vector<int> after = line.assign(std::vector{0.8, 0.11, 0.09}, {});
        CHECK(std::abs(std::ranges::count(before, 1) - 0.01 * own.own_end) <= 1);
        CHECK(std::abs(std::ranges::count(before, 2) - 0.09 * own.own_end) <= 1);
        int moved = 0;
        for (Index cell = 0; cell < own.own_end; ++cell) moved += before[cell] != after[cell] ? 1 : 0;
        CHECK(std::abs(moved - 0.1 * own.own_end) <= 1);
    }

    TEST_CASE_FIXTURE(Cube, "the gateway takes every cell near another rank, as part of its share") {
        constexpr int gateway = 1;
        const RankMesh own = equal_part();
        const std::vector<bool> is_near = near_other_ranks(own);
        const auto near_count = static_cast<double>(std::ranges::count(is_near, true));
        for (const double share : {0.0, 0.05, 0.9}) {
            const std::vector<int> devices = DevicePartition(own, 2).assign(std::vector{1 - share, share}, gateway);
            int strays = 0;
            for (Index cell = 0; cell < own.own_end; ++cell)
                strays += is_near[cell] && devices[cell] != gateway ? 1 : 0;
            CHECK(strays == 0);
            CHECK(std::abs(std::ranges::count(devices, gateway) - std::max(near_count, share * own.own_end)) <= 1);
        }
    }
}

}  // namespace
}  // namespace bora
