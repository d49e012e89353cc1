#include "partition/rank_mesh.hpp"

#include <numeric>

#include "partition/ordering.hpp"
#include "support/index_map.hpp"

namespace bora {
namespace {

// Fills `numbers`, `across` and the layers' ends, with the own cells still in the mesh's order.
void gather_layers(const Communicator& world, const Mesh& mesh, std::span<const int> ranks, RankMesh& part) {
    LocalNumbering numbering(mesh.cells.first(), mesh.cells.own_count());
    {
        const auto own = world.exchange(group_into_rows(
            world.size(), ranks.size(), [&](std::size_t cell) { return ranks[cell]; },
            [&](std::size_t cell) { return mesh.cells.first() + static_cast<GlobalIndex>(cell); }));
        part.own_end = count_of(numbering.add(own.values));
    }
    for (int layer = 0; layer < part.halo_depth; ++layer) {
        const auto newest = std::span(numbering.globals()).subspan(part.across.size());
        Ragged<Across> rows = RemoteItems(world, mesh.cells, newest).fetch(mesh.across);
        for (Across& beyond : rows.values) {
            if (beyond.has_cell()) beyond.cell = numbering.add(beyond.cell);
        }
        if (layer == 0) {
            part.across = std::move(rows);
            part.first_layer_end = count_of(numbering.globals());
        } else {
            for (std::size_t row = 0; row < rows.size(); ++row) part.across.push_back(rows[row]);
        }
    }
    part.numbers = numbering.globals();
}

void reorder_own_cells(RankMesh& part) {
    std::vector<Index> order = reverse_cuthill_mckee(part.across, part.own_end);
    order.resize(part.numbers.size());
    std::iota(order.begin() + part.own_end, order.end(), part.own_end);

    std::vector<Index> places(order.size());
    std::vector<GlobalIndex> numbers(order.size());
#pragma omp parallel for
    for (Index place = 0; place < count_of(order); ++place) {
        places[order[place]] = place;
        numbers[place] = part.numbers[order[place]];
    }
    Ragged<Across> across = select_rows(part.across, std::span(order).first(part.across.size()));
#pragma omp parallel for
    for (Across& beyond : across.values) {
        if (beyond.has_cell()) beyond.cell = places[beyond.cell];
    }
    part.numbers = std::move(numbers);
    part.across = std::move(across);
}

}  // namespace

RankMesh gather_rank_mesh(const Communicator& world, const Mesh& mesh, std::span<const int> ranks, int halo_depth) {
    RankMesh part;
    part.halo_depth = halo_depth;
    part.dimension = mesh.dimension;
    part.boundaries = mesh.boundaries;
    gather_layers(world, mesh, ranks, part);
    reorder_own_cells(part);

    const RemoteItems cells(world, mesh.cells, part.numbers);
    part.shapes = cells.fetch(mesh.shapes);
    part.elements = locate(world, mesh, cells.fetch(mesh.cell_nodes));
    part.geometry.resize(part.shapes.size());
#pragma omp parallel for
    for (Index cell = 0; cell < count_of(part.shapes); ++cell) {
        part.geometry[cell] = part.elements.cell_geometry(cell, part.shapes[cell]);
    }
    return part;
}

}  // namespace bora
