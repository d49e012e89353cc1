#include "partition/device_partition.hpp"

#include <metis.h>

#include <bit>

#include "partition/cell_graph.hpp"
#include "partition/shares.hpp"

namespace bora {
namespace {

constexpr Index least_cells_a_block = 64;

// The cells in their own order, except that each is followed by all that dear faces join it to.
std::vector<Index> order_by_lines(const RankMesh& mesh, const LineWeights& weights) {
    std::vector<Index> order;
    std::vector<bool> is_placed(mesh.own_end);
    const auto place = [&](Index cell) {
        if (!is_placed[cell]) order.push_back(cell);
        is_placed[cell] = true;
    };
    for (Index seed = 0, done = 0; seed < mesh.own_end; ++seed) {
        for (place(seed); !weights.empty() && done < count_of(order); ++done) {
            const Index cell = order[done];
            for (std::size_t side = mesh.across.starts[cell]; side < mesh.across.starts[cell + 1]; ++side) {
                if (weights[side] > 1) place(static_cast<Index>(mesh.across.values[side].cell));
            }
        }
    }
    return order;
}

// Recursive bisection numbers its parts so that consecutive ones lie together.
std::vector<Index> line_up(const RankMesh& mesh, int devices, bool keeps_lines) {
    const LineWeights weights = keeps_lines && devices > 1 ? weigh_lines(mesh) : LineWeights{};
    auto count = static_cast<idx_t>(mesh.own_end);
    auto blocks = static_cast<idx_t>(std::bit_ceil(static_cast<unsigned>(devices)));
    std::vector<idx_t> block_of(count);
    if (devices > 1 && count >= least_cells_a_block * blocks) {
        CellGraph<idx_t> graph(mesh.across, weights, mesh.own_end, 0, mesh.own_end);
        idx_t constraints = 1;
        idx_t cut = 0;
        if (METIS_PartGraphRecursive(&count, &constraints, graph.starts.data(), graph.edges.data(), nullptr, nullptr,
                                     graph.loads.data(), &blocks, nullptr, nullptr, nullptr, &cut,
                                     block_of.data()) != METIS_OK) {
            throw SystemError("METIS failed to partition {} cells", count);
        }
    }
    const std::vector<Index> order = order_by_lines(mesh, weights);
    return group_into_rows(
               blocks, count, [&](std::size_t i) { return block_of[order[i]]; },
               [&](std::size_t i) { return order[i]; })
        .values;
}

std::vector<bool> find_cells_near_other_ranks(const RankMesh& mesh) {
    std::vector<bool> is_near(mesh.own_end);
    std::vector<Index> front(mesh.first_layer_end - mesh.own_end);
    std::iota(front.begin(), front.end(), mesh.own_end);
    for (int layer = 0; layer < mesh.halo_depth; ++layer) {
        std::vector<Index> next;
        for (const Index cell : front) {
            for (const Across& beyond : mesh.across[cell]) {
                if (!beyond.has_cell() || beyond.cell >= mesh.own_end || is_near[beyond.cell]) continue;
                is_near[beyond.cell] = true;
                next.push_back(static_cast<Index>(beyond.cell));
            }
        }
        front = std::move(next);
    }
    return is_near;
}

}  // namespace

DevicePartition::DevicePartition(const RankMesh& mesh, int devices, bool keeps_lines)
    : line_(line_up(mesh, devices, keeps_lines)), touches_other_ranks_(find_cells_near_other_ranks(mesh)) {}

std::vector<int> DevicePartition::assign(std::span<const double> shares, std::optional<int> gateway) const {
    std::vector<int> devices(line_.size(), gateway.value_or(0));
    std::vector<Index> free_cells = line_;
    std::vector<double> dues = normalized({shares.begin(), shares.end()});
    if (gateway) {
        const auto taken = std::erase_if(free_cells, [&](Index cell) { return touches_other_ranks_[cell]; });
        if (free_cells.empty()) return devices;
        dues[*gateway] = std::max(0.0, dues[*gateway] - static_cast<double>(taken) / count_of(line_));
    }
    const std::vector<GlobalIndex> ends = ends_of_parts(count_of(free_cells), dues);
    int device = 0;
    for (Index i = 0; i < count_of(free_cells); ++i) {
        while (i >= ends[device]) ++device;
        devices[free_cells[i]] = device;
    }
    return devices;
}

}  // namespace bora
