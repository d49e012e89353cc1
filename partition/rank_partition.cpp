#include "partition/rank_partition.hpp"

#include <cstdint>
#include <cstdio>
// The lines above and mpi.h must come first.
#include <ptscotch.h>

#include <cstdlib>
#include <limits>

#include "partition/cell_graph.hpp"
#include "partition/coordinate_bisection.hpp"
#include "partition/shares.hpp"

namespace bora {
namespace {

constexpr GlobalIndex least_cells_a_rank = 8;

// Multilevel bisection, refined by diffusion in a band along the cut. It is quicker than the ready-made strategies, and
// its parts are more even.
std::string scotch_strategy() {
    const std::string refine = "f{bal=0.005,move=80}";
    const std::string serial = "m{vert=80,low=h{pass=10}" + refine + ",asc=b{bnd=" + refine + ",org=" + refine + "}}";
    const std::string parallel =
        "m{vert=10000,asc=b{bnd=d{pass=40}x{bal=0.005},org=x{bal=0.005}},low=q{strat=" + serial +
        "},seq=q{strat=" + serial + "}}";
    return "r{bal=0.005,sep=" + parallel + ",seq=r{bal=0.005,poli=S,sep=" + serial + "}}";
}

void require_success(int status, const char* step) {
    if (status != 0) throw SystemError("PT-Scotch failed to {}", step);
}

// Owns one of Scotch's opaque structures.
template <class Object, void (*release)(Object*)>
struct Scoped {
    Object object{};

    template <class... Arguments>
    explicit Scoped(int (*initialize)(Object*, Arguments...), Arguments... arguments) {
        require_success(initialize(&object, arguments...), "start");
    }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { release(&object); }
};

std::vector<int> partition_with_scotch(const Communicator& world, const Mesh& mesh, const LineWeights& weights,
                                       std::span<const double> speeds) {
    if (SCOTCH_numSizeof() != sizeof(SCOTCH_Num)) throw SystemError("PT-Scotch's library does not match its header");
    if (world.sum(GlobalIndex{count_of(mesh.across.values)}) > std::numeric_limits<SCOTCH_Num>::max()) {
        throw SystemError("{} needs a PT-Scotch with 64-bit integers", mesh.name);
    }
    setenv("SCOTCH_PTHREAD_NUMBER", "1", 1);  // its threads would call MPI
    const Index count = mesh.cells.own_count();
    CellGraph<SCOTCH_Num> graph(mesh.across, weights, count, mesh.cells.first(), mesh.cells.total());
    const auto edges = static_cast<SCOTCH_Num>(graph.edges.size());
    std::vector<SCOTCH_Num> loads;
    for (const double share : normalized({speeds.begin(), speeds.end()})) {
        loads.push_back(static_cast<SCOTCH_Num>(std::ceil(1000 * share * world.size())));
    }
    std::vector<SCOTCH_Num> parts(count + 1);
    if (world.any(!weights.empty())) graph.loads.push_back(0);  // a rank without cells needs the array too

    world.agree();
    Scoped<SCOTCH_Dgraph, SCOTCH_dgraphExit> cells(SCOTCH_dgraphInit, world.handle());
    Scoped<SCOTCH_Arch, SCOTCH_archExit> ranks(SCOTCH_archInit);
    Scoped<SCOTCH_Strat, SCOTCH_stratExit> strategy(SCOTCH_stratInit);
    require_success(SCOTCH_dgraphBuild(&cells.object, 0, count, count, graph.starts.data(), nullptr, nullptr, nullptr,
                                       edges, edges, graph.edges.data(), nullptr, graph.loads.data()),
                    "build the graph");
    require_success(SCOTCH_archCmpltw(&ranks.object, world.size(), loads.data()), "weigh the ranks");
    require_success(SCOTCH_stratDgraphMap(&strategy.object, scotch_strategy().c_str()), "read its strategy");
    require_success(SCOTCH_dgraphMap(&cells.object, &ranks.object, &strategy.object, parts.data()), "partition");
    return {parts.begin(), parts.end() - 1};
}

// The time of the slowest rank, if a face on a cut costs each side as many cells as its weight.
double cost_of(const Communicator& world, const Mesh& mesh, const LineWeights& weights, const std::vector<int>& ranks,
               std::span<const double> speeds) {
    std::vector<PreciseSum> own(world.size());
    std::vector<GlobalIndex> far_cells;           // neighbours in other slices
    std::vector<std::pair<int, int>> near_sides;  // their rank and weight
    for (Index cell = 0; cell < count_of(ranks); ++cell) {
        own.at(ranks[cell]) += 1;
        for (std::size_t side = mesh.across.starts[cell]; side < mesh.across.starts[cell + 1]; ++side) {
            const Across& beyond = mesh.across.values[side];
            const int weight = weights.empty() ? 1 : weights[side];
            const GlobalIndex other = beyond.cell - mesh.cells.first();
            if (other >= 0 && other < count_of(ranks)) {
                if (ranks[other] != ranks[cell]) own[ranks[cell]] += weight;
            } else if (beyond.has_cell()) {
                far_cells.push_back(beyond.cell);
                near_sides.emplace_back(ranks[cell], weight);
            }
        }
    }
    const std::vector<int> far_ranks = RemoteItems(world, mesh.cells, far_cells).fetch(ranks);
    for (std::size_t i = 0; i < far_ranks.size(); ++i) {
        const auto [rank, weight] = near_sides[i];
        if (far_ranks[i] != rank) own[rank] += weight;
    }
    const std::vector<double> work = world.sum(own);
    double slowest = 0;
    for (int rank = 0; rank < world.size(); ++rank) {
        if (work[rank] > 0) slowest = std::max(slowest, work[rank] / speeds[rank]);
    }
    return slowest;
}

}  // namespace

// Neither way always wins. Planes are exact and suit even meshes, but cut thin cells badly; PT-Scotch follows the mesh,
// but may overload a rank by a tenth, and still report success.
std::vector<int> partition_among_ranks(const Communicator& world, const Mesh& mesh, std::span<const double> speeds,
                                       bool keeps_lines) {
    if (world.size() == 1) return std::vector<int>(mesh.cells.own_count());
    std::vector<int> by_planes = bisect_by_coordinates(world, mesh, speeds);
    if (mesh.cells.total() < least_cells_a_rank * world.size()) return by_planes;
    const LineWeights weights = keeps_lines ? weigh_lines(world, mesh) : LineWeights{};
    std::vector<int> by_graph = partition_with_scotch(world, mesh, weights, speeds);
    const double cost_by_planes = cost_of(world, mesh, weights, by_planes, speeds);
    return cost_by_planes < cost_of(world, mesh, weights, by_graph, speeds) ? by_planes : by_graph;
}

}  // namespace bora
