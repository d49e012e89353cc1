#include "solver/poisson/scalar_matrix.hpp"

#include <limits>

namespace bora {
namespace {

using kernels::BLOCK;

std::vector<int> block_starts(const SparseRows& matrix, const RowPlaces& rows, int device, std::size_t left_out) {
    std::vector<std::size_t> longest(rows.sizes[device].rows / BLOCK);
    for (Index row = 0; row < matrix.size(); ++row) {
        const HaloOwner& place = rows.of_rows[row];
        if (place.device != device) continue;
        longest[place.item / BLOCK] = std::max(longest[place.item / BLOCK], matrix.entries[row].size() - left_out);
    }
    std::vector<int> starts{0};
    for (const std::size_t length : longest) {
        const std::size_t end = starts.back() + length * BLOCK;
        if (end > std::numeric_limits<int>::max() - BLOCK) {
            throw SystemError("{} rows are too many for one device: run on more ranks", rows.sizes[device].rows);
        }
        starts.push_back(static_cast<int>(end));
    }
    return starts;
}

}  // namespace

ScalarMatrix::ScalarMatrix(const Crew& crew, const SparseRows& matrix, const RowPlaces& rows, RowPlaces& columns,
                           Form form)
    : crew_(crew) {
    const bool is_laplacian = form == Form::laplacian;
    const int rank = crew.world.rank();
    LocalColumns local(matrix.columns);
    const std::vector<Index> locals = local.add(matrix.entries);
    const std::vector<HaloOwner> owners = local.extend(crew.world, columns.of_rows);
    std::vector<HaloRequest> requests;
    for (int device = 0; device < count_of(crew.devices); ++device) {
        Device& home = *crew.devices[device];
        const std::vector<int> starts = block_starts(matrix, rows, device, is_laplacian ? 1 : 0);
        const Index count = rows.sizes[device].rows;
        const auto size = static_cast<std::size_t>(starts.back());
        Part& part = parts_.emplace_back(Part{{0, count},
                                              {count, count},
                                              {home, starts},
                                              {home, size},
                                              {home, size},
                                              {home, static_cast<std::size_t>(is_laplacian ? count : 0)}});
        const auto slots = part.columns.overwrite();
        const auto values = part.values.overwrite();
        const auto row_sums = part.row_sums.overwrite();
        std::ranges::fill(slots, 0);
        std::ranges::fill(values, 0);
        std::ranges::fill(row_sums, 0);

        LocalNumbering halo;
        const Index halo_start = columns.sizes[device].rows;
        for (Index row = 0; row < matrix.size(); ++row) {
            if (rows.of_rows[row].device != device) continue;
            const Index slot = rows.of_rows[row].item;
            Index next = starts[slot / BLOCK] + slot % BLOCK;
            double sum = 0;
            for (std::size_t k = matrix.entries.starts[row]; k < matrix.entries.starts[row + 1]; ++k) {
                const SparseRows::Entry& entry = matrix.entries.values[k];
                sum += entry.value;
                if (is_laplacian && matrix.is_diagonal(row, entry)) continue;
                const HaloOwner& owner = owners[locals[k]];
                const bool is_here = owner.rank == rank && owner.device == device;
                if (!is_here) part.inner.end = std::min(part.inner.end, slot / BLOCK * BLOCK);
                slots[next] = is_here ? owner.item : halo_start + halo.add(locals[k]);
                values[next] = static_cast<float>(entry.value);
                next += BLOCK;
            }
            if (is_laplacian) row_sums[slot] = static_cast<float>(sum);
        }
        part.interface.first = part.inner.end;
        Index next = halo_start;
        for (const GlobalIndex column : halo.globals()) requests.push_back({owners[column], rank, device, next++});
        columns.sizes[device].halo = std::max(columns.sizes[device].halo, next - halo_start);
    }
    const std::vector<HaloPlan> plans = plan_halos(crew.world, std::move(requests), crew.devices.size());
    const auto is_busy = [](const HaloPlan& plan) { return !plan.sends.slots.empty() || !plan.receives.slots.empty(); };
    if (std::ranges::any_of(plans, is_busy)) exchange_.emplace(crew.world, crew.timeline, crew.devices, plans, 1, 1);
}

}  // namespace bora
