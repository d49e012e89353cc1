#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <vector>

#include "support/index.hpp"

namespace bora {

// Scatters runs of eight numbers, so that neighbours share a cache line and regular strides do not collide.
struct GlobalIndexHash {
    std::size_t operator()(GlobalIndex index) const {
        const auto bits = static_cast<std::uint64_t>(index);
        const std::uint64_t mixed = (bits >> 3U) * 0x9E3779B97F4A7C15U;
        return (mixed >> 32U << 3U) | (bits & 7U);
    }
};

template <class T>
using IndexMap = tsl::robin_map<GlobalIndex, T, GlobalIndexHash>;

// Numbers global indices 0, 1, 2 ... in the order in which they are first seen.
class LocalNumbering {
public:
    LocalNumbering() = default;

    // The indices from `first` on are likely to come, and go into a plain table, which is several times faster.
    LocalNumbering(GlobalIndex first, Index count) : first_(first), table_(count, -1) { globals_.reserve(count); }

    Index add(GlobalIndex global) {
        if (is_in_table(global)) {
            Index& local = table_[global - first_];
            if (local >= 0) return local;
            globals_.push_back(global);
            return local = count_of(globals_) - 1;
        }
        const auto [entry, is_new] = locals_.try_emplace(global, count_of(globals_));
        if (is_new) globals_.push_back(global);
        return entry->second;
    }

    std::vector<Index> add(std::span<const GlobalIndex> globals) {
        std::vector<Index> locals(globals.size());
        for (std::size_t i = 0; i < globals.size(); ++i) locals[i] = add(globals[i]);
        return locals;
    }

    [[nodiscard]] const std::vector<GlobalIndex>& globals() const { return globals_; }

private:
    [[nodiscard]] bool is_in_table(GlobalIndex global) const {
        return global >= first_ && global < first_ + count_of(table_);
    }

    GlobalIndex first_ = 0;
    std::vector<Index> table_;
    IndexMap<Index> locals_;
    std::vector<GlobalIndex> globals_;
};

}  // namespace bora
