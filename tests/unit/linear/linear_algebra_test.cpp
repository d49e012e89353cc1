#include <doctest/doctest.h>

#include <cmath>
#include <functional>

#include "opencl/device/host_device.hpp"
#include "solver/linear/krylov.hpp"
#include "solver/linear/multigrid.hpp"

namespace bora::test {
namespace {

using kernels::BlockShape;

// An entry of the block that couples two nodes, which are numbered over all ranks.
using Entries = std::function<float(Index node, Index other, int row, int column)>;

// The five-point pattern on a square of nodes. Each rank has a strip of it.
struct Strip {
    Index first = 0;
    std::vector<Index> numbers;  // over all ranks, of the own nodes and then of the halo
    CouplingGraph graph;

    Strip(const Communicator& world, Index side, float weight_across) {
        first = side * world.rank() / world.size() * side;
        const Index end = side * (world.rank() + 1) / world.size() * side;
        for (Index node = first; node < end; ++node) numbers.push_back(node);
        if (first > 0) link(world.rank() - 1, first, first - side, side);
        if (end < side * side) link(world.rank() + 1, end - side, end, side);
        for (Index node = first; node < end; ++node) {
            if (node % side > 0) couple(node - 1, 1);
            if (node % side < side - 1) couple(node + 1, 1);
            if (node >= side) couple(node - side, weight_across);
            if (node + side < side * side) couple(node + side, weight_across);
            graph.edges.end_row();
        }
    }

    void link(int rank, Index first_sent, Index first_received, Index count) {
        const IndexRange items{count_of(graph.halo.sends.slots), count_of(graph.halo.sends.slots) + count};
        for (HaloList* list : {&graph.halo.sends, &graph.halo.receives}) list->links.push_back({rank, 0, items});
        for (Index i = 0; i < count; ++i) {
            graph.halo.sends.slots.push_back(first_sent + i - first);
            graph.halo.receives.slots.push_back(count_of(numbers));
            numbers.push_back(first_received + i);
        }
    }

    void couple(Index number, float weight) {
        graph.edges.values.push_back(
            {static_cast<Index>(std::ranges::find(numbers, number) - numbers.begin()), weight});
    }
};

double pattern(Index number, int unknown) { return 1 + std::sin(0.7 * number * number + 1.3 * unknown); }

struct System {
    Communicator world;
    Timeline timeline;
    std::unique_ptr<Device> device = open_host_device(1, false, timeline);
    BlockShape shape;
    int unknowns = shape.dense + shape.loose;
    Entries entries;
    Strip strip;
    std::vector<RowLayout> layouts{RowLayout(strip.graph)};
    BlockMatrix matrix{world, timeline, {device.get()}, {strip.graph}, layouts, shape};
    VectorSpace space{world, matrix.devices(), matrix.sizes(), record_length(shape)};
    Vector b = space.make_vector();
    Vector x = space.make_vector();

    System(Index side, BlockShape block_shape, Entries all_entries, float weight_across = 1)
        : shape(block_shape), entries(std::move(all_entries)), strip(world, side, weight_across) {
        fill_matrix();
        const auto values = cleared(b[0]);
        const auto weights = cleared(space.weights(0));
        for (Index node = 0; node < strip.graph.own_count(); ++node) {
            for (int k = 0; k < unknowns; ++k) {
                values[position(node, k)] = pattern(strip.numbers[node], k);
                weights[position(node, k)] = 1;
            }
        }
    }

    // In the program, kernels write these arrays.
    template <class T>
    static Mapped<T> cleared(const DeviceArray<T>& array) {
        Mapped<T> values = const_cast<DeviceArray<T>&>(array).overwrite();  // NOLINT(*-const-cast)
        std::ranges::fill(values, T{});
        return values;
    }

    [[nodiscard]] Index position(Index node, int unknown) const {
        return layouts[0].rows[node] * record_length(shape) + unknown;
    }

    void fill_matrix() const {
        const auto stored = cleared(matrix.part(0).entries);
        const auto store = [&](Index entry, auto value) {
            for (int k = 0; k < block_length(shape); ++k) {
                const int loose = k - shape.dense * shape.dense;
                stored[packed_position(entry, block_length(shape), k)] =
                    loose < 0 ? value(k % shape.dense, k / shape.dense)
                              : value(shape.dense + loose, shape.dense + loose);
            }
        };
        const RowLayout& layout = layouts[0];
        const auto& edges = strip.graph.edges;
        for (Index row = 0; row < layout.row_count(); ++row) {
            const Index node = layout.nodes[row];
            if (node == RowLayout::none) {
                store(layout.diagonal_entry(row), [](int i, int j) { return i == j ? 1.0F : 0.0F; });
                continue;
            }
            const Index number = strip.numbers[node];
            store(layout.diagonal_entry(row), std::bind_front(entries, number, number));
            for (std::size_t edge = edges.starts[node]; edge < edges.starts[node + 1]; ++edge) {
                store(layout.edge_entries[edge],
                      std::bind_front(entries, number, strip.numbers[edges.values[edge].node]));
            }
        }
    }

    // An entry of the product with b, by a plain loop.
    [[nodiscard]] double plain_product(Index node, int row) const {
        std::vector<Index> others{strip.numbers[node]};
        for (const auto& edge : strip.graph.edges[node]) others.push_back(strip.numbers[edge.node]);
        double sum = 0;
        for (const Index other : others) {
            for (int column = 0; column < unknowns; ++column) {
                if (row == column || std::max(row, column) < shape.dense)
                    sum += entries(strip.numbers[node], other, row, column) * pattern(other, column);
            }
        }
        return sum;
    }

    // Checks the true residual, and returns the number of iterations.
    int solve(KrylovSolver& solver, Operator& preconditioner, double tolerance) {
        const KrylovSolver::Outcome outcome = solver.solve(matrix, preconditioner, b, x, tolerance);
        Vector residual = space.make_vector();
        matrix.apply(x, residual);
        space.combine(1, b, -1, residual, 0, b, residual);
        CHECK(outcome.reduction <= tolerance);
        CHECK(space.norm(residual) <= 1.5 * tolerance * space.norm(b));
        return outcome.iterations;
    }

    int solve_with_multigrid(KrylovSolver& solver, double tolerance) {
        Multigrid multigrid(world, timeline, matrix, {strip.graph}, layouts, 2);
        multigrid.update(false);
        return solve(solver, multigrid, tolerance);
    }
};

class Identity : public Operator {
public:
    explicit Identity(const VectorSpace& space) : space_(space) {}
    void apply(Vector& in, Vector& out) override { space_.scale(1, in, out); }

private:
    const VectorSpace& space_;
};

// Convection and diffusion, with the unknowns coupled at random.
float unsymmetric(Index node, Index other, int row, int column) {
    const auto noise = static_cast<float>(0.03 * std::sin(node + 2.0 * other + 3.0 * row + 5.0 * column));
    if (row != column) return noise;
    if (node == other) return 5.5F + noise;
    return other < node ? -1.5F : -1.0F;
}

Entries laplacian(float weight_across) {
    return [=](Index node, Index other, int row, int column) {
        if (row != column) return 0.0F;
        if (node == other) return 2 + 2 * weight_across;
        return std::abs(node - other) == 1 ? -1.0F : -weight_across;
    };
}

constexpr std::array<BlockShape, 6> shapes{{{4, 0}, {4, 1}, {4, 2}, {5, 0}, {5, 1}, {5, 2}}};

TEST_SUITE("parallel") {
    TEST_CASE("the block product equals a plain loop, with lines and without") {
        for (const BlockShape shape : shapes) {
            for (const float weight_across : {1.0F, 1000.0F}) {
                System system(13, shape, unsymmetric, weight_across);
                system.matrix.apply(system.b, system.x);
                const auto product = system.x[0].read();
                double error = 0;
                for (Index node = 0; node < system.strip.graph.own_count(); ++node) {
                    for (int k = 0; k < system.unknowns; ++k)
                        error += std::abs(product[system.position(node, k)] - system.plain_product(node, k));
                }
                CHECK(error < 1e-10);
            }
        }
    }

    TEST_CASE("GMRES and BiCGStab reach their tolerance, and sooner with multigrid") {
        for (const BlockShape shape : shapes) {
            System system(13, shape, unsymmetric);
            Identity identity(system.space);
            for (const auto& solver : {make_gmres(system.space, 30), make_bicgstab(system.space, 30)}) {
                CHECK(3 * system.solve_with_multigrid(*solver, 1e-3) < system.solve(*solver, identity, 1e-3));
                system.solve_with_multigrid(*solver, 1e-5);
            }
        }
    }

    TEST_CASE("a right-hand side of zero gives a solution of zero") {
        System system(6, {4, 0}, unsymmetric);
        system.space.clear(system.b);
        Identity identity(system.space);
        for (const auto& solver : {make_gmres(system.space, 30), make_bicgstab(system.space, 30)})
            CHECK(system.solve(*solver, identity, 1e-3) == 0);
    }

    TEST_CASE("BiCGStab survives a skew-symmetric matrix, which breaks it down at once") {
        System system(6, {4, 0}, [](Index node, Index other, int row, int column) {
            return node == other && row / 2 == column / 2 ? static_cast<float>(row - column) : 0.0F;
        });
        Identity identity(system.space);
        system.solve(*make_bicgstab(system.space, 200), identity, 1e-6);
    }

    TEST_CASE("with multigrid, iterations grow more slowly than the side of the mesh, however stretched") {
        const auto iterations = [](Index side, float weight_across) {
            System system(side, {4, 0}, laplacian(weight_across), weight_across);
            return system.solve_with_multigrid(*make_gmres(system.space, 30), 1e-4);
        };
        for (const float weight_across : {1.0F, 1e-4F}) {
            const int on_small = iterations(16, weight_across);
            CHECK(iterations(64, weight_across) <= 2.5 * on_small);
        }
    }
}

}  // namespace
}  // namespace bora::test
