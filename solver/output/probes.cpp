#include "solver/output/probes.hpp"

#include <map>

namespace bora {
namespace {

using kernels::GRADIENT_RECORD;
using kernels::STATE_RECORD;

// A point on a curved wall may lie just outside the mesh's facets. Within this share of a cell's radius it counts as
// in.
constexpr double snap_share = 0.25;

// Next to a jump this large, the unlimited gradient would overshoot.
constexpr double roughest_linear = 0.5;

}  // namespace

std::vector<CellHit> locate_probes(const Communicator& world, const RankMesh& mesh, const std::vector<Probe>& probes) {
    std::vector<Vec3> points;
    points.reserve(probes.size());
    for (const Probe& probe : probes) points.push_back(probe.position);
    std::vector<CellHit> hits = find_cells(world, mesh, points);
    for (std::size_t i = 0; i < probes.size(); ++i) {
        if (hits[i].excess <= snap_share) continue;
        throw InputError("{}: the point {} is outside the mesh or inside a body", probes[i].origin, to_text(points[i]));
    }
    return hits;
}

ProbeSampler::ProbeSampler(const Fields& flow, std::vector<CellHit> hits)
    : flow_(flow), world_(flow.domain.world()), medium_(flow.medium), hits_(std::move(hits)) {
    std::multimap<GlobalIndex, std::size_t> probes_in_cell;
    for (std::size_t probe = 0; probe < hits_.size(); ++probe) probes_in_cell.emplace(hits_[probe].cell, probe);
    for (const Fields::Part& part : flow.parts) {
        const Subdomain& subdomain = part.subdomain;
        std::vector<std::size_t> probes;
        std::vector<int> slots;
        for (Index slot = 0; slot < count_of(subdomain.numbers); ++slot) {
            for (auto [entry, end] = probes_in_cell.equal_range(subdomain.numbers[slot]); entry != end; ++entry) {
                probes.push_back(entry->second);
                slots.push_back(slot);
            }
        }
        if (probes.empty()) continue;
        Device& device = subdomain.device;
        taps_.push_back({part,
                         probes,
                         slots,
                         record_list(device, slots),
                         {device, slots.size() * STATE_RECORD},
                         {device, slots.size() * GRADIENT_RECORD}});
    }
}

std::vector<ProbeValue> ProbeSampler::sample() const {
    if (hits_.empty()) return {};
    std::vector<PreciseSum> own(5 * hits_.size());
    for (const Tap& tap : taps_) {
        Device& device = tap.part.subdomain.device;
        for (const Index slot : tap.cells) flow_.refresh(&tap.part - flow_.parts.data(), slot);
        const IndexRange all{0, count_of(tap.slots)};
        device.launch(Kernel::pack_records, all, STATE_RECORD, STATE_RECORD, tap.slots, tap.part.states, tap.states);
        device.launch(Kernel::pack_records, all, GRADIENT_RECORD, GRADIENT_RECORD, tap.slots, tap.part.gradients,
                      tap.gradients);
        const auto states = tap.states.read();
        const auto gradients = tap.gradients.read();
        for (std::size_t i = 0; i < tap.probes.size(); ++i) {
            const auto g = gradients.subspan(i * GRADIENT_RECORD, GRADIENT_RECORD);
            const Vec3 offset = g.back() < roughest_linear ? hits_[tap.probes[i]].offset : Vec3{};
            for (std::size_t k = 0; k < 5; ++k) {
                own[5 * tap.probes[i] + k] += states[i * STATE_RECORD + k] + dot({g[k], g[5 + k], g[10 + k]}, offset);
            }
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
