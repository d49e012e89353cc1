#include "solver/poisson/sparse_rows.hpp"

#include <numeric>

namespace bora {

std::vector<Index> LocalColumns::add(const Ragged<SparseRows::Entry>& entries) {
    const GlobalIndex first = columns_.first();
    const Index own = columns_.own_count();
    std::vector<Index> locals(entries.values.size());
    std::ranges::transform(entries.values, locals.begin(), [&](const SparseRows::Entry& entry) {
        const GlobalIndex offset = entry.column - first;
        return offset >= 0 && offset < own ? static_cast<Index>(offset) : own + foreign_.add(entry.column);
    });
    return locals;
}

void add_to_open_row(Ragged<SparseRows::Entry>& entries, GlobalIndex column, double value) {
    const auto row = std::span(entries.values).subspan(entries.starts.back());
    if (const auto found = std::ranges::find(row, column, &SparseRows::Entry::column); found != row.end()) {
        found->value += value;
    } else {
        entries.values.push_back({column, value});
    }
}

// Gustavson (1978), with the other ranks' rows of `right` fetched first.
SparseRows multiply(const Communicator& world, const SparseRows& left, const SparseRows& right) {
    LocalColumns middle(left.columns);
    const std::vector<Index> middles = middle.add(left.entries);
    const Ragged<SparseRows::Entry> fetched = RemoteItems(world, right.rows, middle.foreign()).fetch(right.entries);
    LocalColumns outer(right.columns);
    const std::array sources{&right.entries, &fetched};
    const std::array outers{outer.add(right.entries), outer.add(fetched)};

    constexpr Index batch = 1024;
    const Index own_rows = right.size();
    std::vector<Ragged<SparseRows::Entry>> batches((left.size() + batch - 1) / batch);
#pragma omp parallel if (batches.size() > 1)
    {
        std::vector<double> sums(outer.size());
        std::vector<Index> last_rows(outer.size(), -1);
        std::vector<Index> touched(outer.size() + 1);
        Ragged<SparseRows::Entry> scratch;
#pragma omp for schedule(dynamic)
        for (Index i = 0; i < count_of(batches); ++i) {
            scratch.starts.resize(1);
            scratch.values.clear();
            for (Index row = i * batch; row < std::min((i + 1) * batch, left.size()); ++row) {
                std::size_t count = 0;
                for (std::size_t k = left.entries.starts[row]; k < left.entries.starts[row + 1]; ++k) {
                    const std::size_t side = middles[k] < own_rows ? 0 : 1;
                    const std::size_t* bounds = &sources[side]->starts[middles[k] - (side == 0 ? 0 : own_rows)];
                    const double factor = left.entries.values[k].value;
                    for (std::size_t j = bounds[0], end = bounds[1]; j < end; ++j) {
                        const Index column = outers[side][j];
                        touched[count] = column;
                        count += std::exchange(last_rows[column], row) != row ? 1 : 0;
                        sums[column] += factor * sources[side]->values[j].value;
                    }
                }
                for (const Index column : std::span(touched).first(count)) {
                    scratch.values.push_back({outer.global(column), std::exchange(sums[column], 0)});
                }
                scratch.end_row();
            }
            batches[i] = scratch;
        }
    }
    SparseRows product{left.rows, right.columns, {}};
    std::size_t total = 0;
    for (const Ragged<SparseRows::Entry>& rows : batches) total += rows.values.size();
    product.entries.values.reserve(total);
    for (Ragged<SparseRows::Entry>& rows : batches) {
        for (std::size_t row = 0; row < rows.size(); ++row) product.entries.push_back(rows[row]);
        rows = {};
    }
    return product;
}

SparseRows transpose(const Communicator& world, const SparseRows& matrix) {
    struct Triple {
        GlobalIndex row;
        SparseRows::Entry entry;
    };
    std::vector<Triple> triples;
    triples.reserve(matrix.entries.values.size());
    for (Index row = 0; row < matrix.size(); ++row) {
        for (const SparseRows::Entry& entry : matrix.entries[row])
            triples.push_back({entry.column, {matrix.rows.first() + row, entry.value}});
    }
    triples = world.send_each(std::move(triples), [&](const Triple& each) { return matrix.columns.rank_of(each.row); });
    return {matrix.columns, matrix.rows,
            group_into_rows(
                matrix.columns.own_count(), triples.size(),
                [&](std::size_t i) { return triples[i].row - matrix.columns.first(); },
                [&](std::size_t i) { return triples[i].entry; })};
}

// Union-find within the rank; then keys cross one cut a round.
std::vector<GlobalIndex> lowest_connected(const Communicator& world, const SparseRows& matrix,
                                          std::vector<GlobalIndex> keys) {
    LocalColumns local(matrix.columns);
    const std::vector<Index> columns = local.add(matrix.entries);
    std::vector<Index> roots(local.size());
    std::iota(roots.begin(), roots.end(), 0);
    const auto root_of = [&](Index item) {
        while (roots[item] != item) item = roots[item] = roots[roots[item]];
        return item;
    };
    for (Index row = 0; row < matrix.size(); ++row) {
        for (std::size_t k = matrix.entries.starts[row]; k < matrix.entries.starts[row + 1]; ++k) {
            const Index one = root_of(row), other = root_of(columns[k]);
            roots[std::max(one, other)] = std::min(one, other);
        }
    }
    for (bool has_changed = true; world.any(has_changed);) {
        std::vector<GlobalIndex> all = local.extend(world, keys);
        for (Index item = 0; item < count_of(all); ++item) all[root_of(item)] = std::min(all[root_of(item)], all[item]);
        has_changed = false;
        for (Index row = 0; row < matrix.size(); ++row) {
            has_changed = has_changed || keys[row] != all[root_of(row)];
            keys[row] = all[root_of(row)];
        }
    }
    return keys;
}

}  // namespace bora
