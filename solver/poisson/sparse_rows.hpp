#pragma once

#include <vector>

#include "support/distribution.hpp"
#include "support/index_map.hpp"

namespace bora {

// This rank's rows of a sparse matrix, on the host, for set-up.
struct SparseRows {
    struct Entry {
        GlobalIndex column;
        double value;
    };

    Distribution rows, columns;
    Ragged<Entry> entries;

    [[nodiscard]] Index size() const { return rows.own_count(); }
    [[nodiscard]] bool is_diagonal(Index row, const Entry& entry) const { return entry.column == rows.first() + row; }
};

// Numbers columns from 0: this rank's own run first, then the others' as they are met.
class LocalColumns {
public:
    explicit LocalColumns(Distribution columns) : columns_(std::move(columns)) {}

    // The number of each entry's column.
    std::vector<Index> add(const Ragged<SparseRows::Entry>& entries);

    [[nodiscard]] Index size() const { return columns_.own_count() + count_of(foreign()); }
    [[nodiscard]] const std::vector<GlobalIndex>& foreign() const { return foreign_.globals(); }
    [[nodiscard]] GlobalIndex global(Index local) const {
        return local < columns_.own_count() ? columns_.first() + local : foreign()[local - columns_.own_count()];
    }

    // Collective. From a value for each own column, one for each column met.
    template <class T>
    [[nodiscard]] std::vector<T> extend(const Communicator& world, std::vector<T> own) const {
        const std::vector<T> others = RemoteItems(world, columns_, foreign()).fetch(own);
        own.insert(own.end(), others.begin(), others.end());
        return own;
    }

private:
    Distribution columns_;
    LocalNumbering foreign_;
};

// Adds to the last row's entry in that column, or appends one.
void add_to_open_row(Ragged<SparseRows::Entry>& entries, GlobalIndex column, double value);

// Both are collective.
SparseRows multiply(const Communicator& world, const SparseRows& left, const SparseRows& right);
SparseRows transpose(const Communicator& world, const SparseRows& matrix);

// Collective. For each row of a symmetric matrix, the lowest key among all rows that it is connected to.
std::vector<GlobalIndex> lowest_connected(const Communicator& world, const SparseRows& matrix,
                                          std::vector<GlobalIndex> keys);

}  // namespace bora
