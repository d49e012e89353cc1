#include "partition/ordering.hpp"

#include <algorithm>

namespace bora {
namespace {

class Search {
public:
    Search(const Ragged<Across>& across, Index count) : across_(across), degrees_(count), seen_(count) {
        order_.reserve(count);
#pragma omp parallel for
        for (Index cell = 0; cell < count; ++cell) {
            degrees_[cell] = static_cast<std::uint8_t>(
                std::ranges::count_if(across[cell], [&](const Across& beyond) { return is_edge(beyond); }));
        }
    }

    // A first sweep finds a far end of the component, from which the fronts are narrow.
    void add_component_of(Index cell) {
        if (seen_[cell] != 0) return;
        const std::size_t first = order_.size();
        sweep_from(cell);
        const Index far_end = order_.back();
        for (std::size_t i = first; i < order_.size(); ++i) seen_[order_[i]] = 0;
        order_.resize(first);
        sweep_from(far_end);
    }

    [[nodiscard]] std::vector<Index> reversed_order() const { return {order_.rbegin(), order_.rend()}; }

private:
    [[nodiscard]] bool is_edge(const Across& beyond) const {
        return !beyond.has_boundary() && beyond.cell < count_of(seen_);
    }

    void sweep_from(Index start) {
        seen_[start] = 1;
        order_.push_back(start);
        for (std::size_t next = order_.size() - 1; next < order_.size(); ++next) {
            const std::size_t first_child = order_.size();
            for (const Across& beyond : across_[order_[next]]) {
                if (!is_edge(beyond) || seen_[beyond.cell] != 0) continue;
                seen_[beyond.cell] = 1;
                order_.push_back(static_cast<Index>(beyond.cell));
                for (auto i = order_.size() - 1; i > first_child && degrees_[order_[i]] < degrees_[order_[i - 1]];
                     --i) {
                    std::swap(order_[i], order_[i - 1]);
                }
            }
        }
    }

    const Ragged<Across>& across_;
    std::vector<std::uint8_t> degrees_, seen_;
    std::vector<Index> order_;
};

}  // namespace

std::vector<Index> reverse_cuthill_mckee(const Ragged<Across>& across, Index count) {
    Search search(across, count);
    for (Index cell = 0; cell < count; ++cell) search.add_component_of(cell);
    return search.reversed_order();
}

}  // namespace bora
