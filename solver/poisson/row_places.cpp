#include "solver/poisson/row_places.hpp"

namespace bora {

RowPlaces place_rows(const Crew& crew, const SparseRows& matrix, std::span<const int> devices) {
    constexpr std::size_t sorted_run = 256;  // longer ones would pad less, and scatter neighbours more
    const auto is_inner = [&](std::size_t row) {
        return std::ranges::all_of(matrix.entries[row], [&](const SparseRows::Entry& entry) {
            const GlobalIndex other = entry.column - matrix.rows.first();
            return other >= 0 && other < matrix.size() && devices[other] == devices[row];
        });
    };
    auto groups = group_into_rows(
        2 * crew.devices.size(), devices.size(),
        [&](std::size_t row) { return 2 * devices[row] + (is_inner(row) ? 0 : 1); },
        [](std::size_t row) { return row; });

    RowPlaces places{std::vector<HaloOwner>(devices.size()), std::vector<VectorSpace::Size>(crew.devices.size())};
    for (int group = 0; group < count_of(groups); ++group) {
        const auto rows = groups[group];
        for (std::size_t first = 0; first < rows.size(); first += sorted_run) {
            std::ranges::stable_sort(rows.subspan(first, std::min(sorted_run, rows.size() - first)), {},
                                     [&](std::size_t row) { return matrix.entries[row].size(); });
        }
        Index& next = places.sizes[group / 2].rows;
        for (const std::size_t row : rows) places.of_rows[row] = {crew.world.rank(), group / 2, next++};
        next = round_up(next, kernels::BLOCK);
    }
    return places;
}

}  // namespace bora
