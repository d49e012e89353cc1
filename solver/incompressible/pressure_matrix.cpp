#include "solver/incompressible/pressure_matrix.hpp"

namespace bora {

using kernels::BLOCK;

namespace {

// A device may hold floats, whose whole numbers end at 2^24, so each number travels as two digits.
std::vector<std::vector<double>> spread_exactly(LiquidFlow& flow, std::vector<std::vector<double>> numbers) {
    const double base = std::ceil(std::sqrt(static_cast<double>(flow.domain.mesh().cells.total())));
    auto highs = numbers;
    for (std::size_t part = 0; part < numbers.size(); ++part) {
        for (std::size_t i = 0; i < numbers[part].size(); ++i) {
            highs[part][i] = std::floor(numbers[part][i] / base);
            numbers[part][i] -= base * highs[part][i];
        }
    }
    highs = flow.spread(std::move(highs));
    numbers = flow.spread(std::move(numbers));
    for (std::size_t part = 0; part < numbers.size(); ++part) {
        for (std::size_t i = 0; i < numbers[part].size(); ++i) numbers[part][i] += base * highs[part][i];
    }
    return numbers;
}

}  // namespace

PressureMatrix::PressureMatrix(LiquidFlow& flow) : places{.sizes = flow.sizes()} {
    constexpr double tie = 0.05;  // of the diagonal; a firm one would dent the mode that multigrid takes for constant
    const Communicator& world = flow.crew.world;
    GlobalIndex count = 0;
    std::size_t entries = 0;
    for (const LiquidFlow::Part& part : flow.parts) {
        count += part.subdomain.own_count;
        entries += part.couplings.conductances.size() + part.subdomain.own_count;
    }
    matrix.rows = matrix.columns = Distribution(world, count);
    matrix.entries.values.reserve(entries);

    std::vector<std::vector<double>> row_numbers;
    for (int device = 0; device < count_of(flow.parts); ++device) {
        const std::vector<GlobalIndex>& cells = flow.parts[device].subdomain.numbers;
        regions.emplace_back(cells.size(), open_region);
        row_numbers.emplace_back(cells.size());
        for (Index slot = 0; slot < count_of(cells); ++slot) {
            if (cells[slot] < 0) continue;
            row_numbers[device][slot] = static_cast<double>(matrix.rows.first() + count_of(places.of_rows));
            places.of_rows.push_back({world.rank(), device, slot});
        }
    }
    row_numbers = spread_exactly(flow, std::move(row_numbers));

    std::vector<GlobalIndex> keys;
    for (std::size_t i = 0; i < flow.parts.size(); ++i) append_rows(flow.parts[i], row_numbers[i], keys);
    const std::vector<GlobalIndex> lowest = lowest_connected(world, matrix, keys);
    for (Index row = 0; row < matrix.size(); ++row) {
        regions[places.of_rows[row].device][places.of_rows[row].item] = lowest[row];
        double& diagonal = matrix.entries[row].front().value;
        if (lowest[row] != open_region && lowest[row] == keys[row]) diagonal = diagonal > 0 ? (1 + tie) * diagonal : 1;
    }
}

void PressureMatrix::append_rows(const LiquidFlow::Part& part, std::span<const double> row_numbers,
                                 std::vector<GlobalIndex>& keys) {
    const Couplings& couplings = part.couplings;
    const auto starts = couplings.links.starts.read(), columns = couplings.links.entries.read();
    const auto rim_starts = couplings.rim.starts.read(), rim_faces = couplings.rim.entries.read();
    const auto conductances = couplings.conductances.read(), openings = couplings.openings.read();
    for (Index slot = 0; slot < count_of(part.subdomain.numbers); ++slot) {
        if (part.subdomain.numbers[slot] < 0) continue;
        const Index block = slot / BLOCK, lane = slot % BLOCK;
        double opening = 0;
        for (Index entry = rim_starts[block] + lane; entry < rim_starts[block + 1]; entry += BLOCK)
            opening += rim_faces[entry] < count_of(openings) ? openings[rim_faces[entry]] : 0;
        keys.push_back(opening > 0 ? open_region : part.subdomain.numbers[slot]);

        const auto row = static_cast<GlobalIndex>(row_numbers[slot]);
        add_to_open_row(matrix.entries, row, opening);
        for (Index entry = starts[block] + lane; entry < starts[block + 1]; entry += BLOCK) {
            const auto column = static_cast<GlobalIndex>(row_numbers[columns[entry]]);
            if (column == row) continue;
            add_to_open_row(matrix.entries, row, conductances[entry]);
            add_to_open_row(matrix.entries, column, -conductances[entry]);
        }
        matrix.entries.end_row();
    }
}

}  // namespace bora
