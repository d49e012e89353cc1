#include "solver/incompressible/tally.hpp"

#include <limits>

namespace bora {

Tally::Means Tally::measure() const {
    using namespace kernels;
    const std::vector<double> sums = totals_([&](std::size_t i, auto start) {
        start(Kernel::tally_motions, flow_.parts[i].subdomain.volumes, flow_.motions[i], flow_.earlier_motions[i],
              flow_.pressures[i]);
    });
    const auto mean = [&](int k) { return sums[k] / sums[TALLY_VOLUME]; };
    return {.velocity = {mean(TALLY_VELOCITY), mean(TALLY_VELOCITY + 2), mean(TALLY_VELOCITY + 4)},
            .volume = sums[TALLY_VOLUME],
            .speed_squared = mean(TALLY_SPEED_SQUARED),
            .pressure = mean(TALLY_PRESSURE),
            .velocity_change = mean(TALLY_VELOCITY_CHANGE),
            .temperature_change = mean(TALLY_TEMPERATURE_CHANGE),
            .temperature_range = sums[TALLY_HOTTEST] + sums[TALLY_COLDEST]};
}

Vec3 Tally::place_of_largest_change(double velocity_scale, double temperature_scale) const {
    struct Peak {
        double change = -1;
        Vec3 place;
    } worst;
    for (std::size_t i = 0; i < flow_.parts.size(); ++i) {
        const Subdomain& subdomain = flow_.parts[i].subdomain;
        const auto now = flow_.motions[i].read(), before = flow_.earlier_motions[i].read();
        for (std::size_t k = 0; k < subdomain.numbers.size() * kernels::MOTION_RECORD; ++k) {
            const std::size_t slot = k / kernels::MOTION_RECORD;
            const double scale = k % kernels::MOTION_RECORD == 3 ? temperature_scale : velocity_scale;
            const double change = std::abs(now[k] - before[k]) / (scale > 0 ? scale : 1);
            if (subdomain.numbers[slot] >= 0 && !(change <= worst.change))
                worst = {std::isnan(change) ? std::numeric_limits<double>::infinity() : change,
                         subdomain.centers[slot]};
        }
    }
    return std::ranges::max(flow_.crew.world.gather(worst), {}, &Peak::change).place;
}

}  // namespace bora
