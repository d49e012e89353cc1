#pragma once

#include <limits>

#include "opencl/device/partial_sums.hpp"
#include "support/communicator.hpp"

namespace bora {

constexpr kernels::Reduction plain_sums(int count) { return {0, count, count}; }
constexpr kernels::Reduction maxima(int count) { return {0, 0, count}; }

// Collective. Waits for the kernel of each part, and returns each component's total or largest value over all ranks.
template <class Parts, class SumsOf = std::identity>
std::vector<double> reduce(const Communicator& world, kernels::Reduction form, const Parts& parts,
                           SumsOf sums_of = {}) {
    std::vector<PreciseSum> sums(form.sums_end);
    std::vector largest(form.end, std::numeric_limits<double>::lowest());
    for (const auto& part : parts) std::invoke(sums_of, part).add_to(form, sums, largest);
    if (form.end > form.sums_end) largest = world.max(largest);
    if (form.sums_end > 0) std::ranges::copy(world.sum(sums), largest.begin());
    return largest;
}

}  // namespace bora
