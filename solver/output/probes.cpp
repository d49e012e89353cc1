#include "solver/output/probes.hpp"

#include <map>

namespace bora {

std::vector<CellHit> locate_probes(const Communicator& world, const RankMesh& mesh, const std::vector<Probe>& probes) {
    std::vector<Vec3> points;
    points.reserve(probes.size());
    for (const Probe& probe : probes) points.push_back(probe.position);
    std::vector<CellHit> hits = find_cells(world, mesh, points);
    for (std::size_t i = 0; i < probes.size(); ++i) {
        if (is_in_fluid(hits[i])) continue;
        throw InputError("{}: the point {} is outside the mesh or inside a body", probes[i].origin, to_text(points[i]));
    }
    return hits;
}

ProbeSampler::ProbeSampler(const Fields& flow, std::vector<CellHit> hits)
    : world_(flow.domain.world()), medium_(flow.medium), hits_(std::move(hits)) {
    std::multimap<GlobalIndex, std::size_t> probes_in_cell;
    for (std::size_t probe = 0; probe < hits_.size(); ++probe) probes_in_cell.emplace(hits_[probe].cell, probe);
    for (std::size_t part = 0; part < flow.parts.size(); ++part) {
        const Subdomain& subdomain = flow.parts[part].subdomain;
        std::vector<std::size_t> probes;
        std::vector<int> slots;
        for (Index slot = 0; slot < count_of(subdomain.numbers); ++slot) {
            for (auto [entry, end] = probes_in_cell.equal_range(subdomain.numbers[slot]); entry != end; ++entry) {
                probes.push_back(entry->second);
                slots.push_back(slot);
            }
        }
        if (!probes.empty()) taps_.push_back({CellTap(flow, part, std::move(slots)), std::move(probes)});
    }
}

std::vector<ProbeValue> ProbeSampler::sample() const {
    if (hits_.empty()) return {};
    std::vector<PreciseSum> own(5 * hits_.size());
    for (const Tap& tap : taps_) {
        const HostRecords records = tap.cells.read();
        for (std::size_t i = 0; i < tap.probes.size(); ++i) {
            PreciseSum* sum = &own[5 * tap.probes[i]];
            for (const double value : records.extrapolated(i, hits_[tap.probes[i]].offset)) *sum++ += value;
        }
    }
    const std::vector<double> all = world_.sum(own);
    std::vector<ProbeValue> values;
    for (std::size_t first = 0; first < all.size(); first += 5) {
        const double* q = &all[first];
        values.push_back({medium_.density(q[0]), q[4], medium_.temperature(q[0], q[4]), {q[1], q[2], q[3]}});
    }
    return values;
}

}  // namespace bora
