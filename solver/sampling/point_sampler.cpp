#include "solver/sampling/point_sampler.hpp"

namespace bora {

PointSampler::PointSampler(const Fields& flow, const Case& settings, const std::vector<CellHit>& points)
    : flow_(flow), settings_(settings) {
    const Communicator& world = flow.domain.world();
    using Home = std::array<int, 3>;  // rank, part and slot
    const std::vector<double> table = flow.domain.collect(3, [&](std::size_t part, Index slot, int column) {
        return Home{world.rank(), static_cast<int>(part), slot}[column];
    });
    std::vector<GlobalIndex> cells;
    cells.reserve(points.size());
    for (const CellHit& point : points) cells.push_back(point.cell);
    const std::vector<Home> homes =
        RemoteItems(world, flow.domain.mesh().cells, cells).fetch_computed([&](std::size_t cell) {
            const auto at = [&](int column) { return static_cast<int>(table[3 * cell + column]); };
            return Home{at(0), at(1), at(2)};
        });

    for (Index i = 0; i < count_of(points); ++i)
        requests_.push_back({world.rank(), homes[i][0], i, homes[i][1], homes[i][2], points[i].offset});
    requests_ = world.send_each(std::move(requests_), [](const Request& request) { return request.owner; });
    std::ranges::sort(requests_, {}, [](const Request& request) { return std::pair(request.part, request.slot); });
    std::vector<std::vector<Index>> slots(flow.parts.size());
    for (const Request& request : requests_) {
        slots[request.part].push_back(request.slot);
        askers_.push_back(request.asker);
    }
    for (std::size_t part = 0; part < slots.size(); ++part) taps_.emplace_back(flow, part, std::move(slots[part]));
}

std::vector<CellField> PointSampler::sample() const {
    FieldRows rows(flow_, settings_, askers_);
    std::size_t row = 0;
    for (Index part = 0; part < count_of(taps_); ++part) {
        const HostRecords records = taps_[part].read();
        for (std::size_t cell = 0; row < requests_.size() && requests_[row].part == part; ++row, ++cell)
            rows.fill(row, requests_[row].point, records, cell, &requests_[row].offset);
    }
    return std::move(rows).send(0);
}

}  // namespace bora
