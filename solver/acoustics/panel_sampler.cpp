#include "solver/acoustics/panel_sampler.hpp"

#include <unordered_map>

#include "solver/flow/boundary_loads.hpp"

namespace bora {

PanelSampler::PanelSampler(const Fields& fields, const Case& settings, const MeshedSurface& surface)
    : fields_(fields), settings_(settings), surface_(surface) {
    std::vector<Request> wanted;
    std::vector<GlobalIndex> cells;
    std::vector<Index> panels;
    for (Index panel = 0; panel < count_of(surface.panels); ++panel) {
        const int sides = surface.taps[panel][1].cell < 0 ? 1 : 2;
        for (const Tap& tap : std::span(surface.taps[panel]).first(sides)) {
            wanted.push_back({tap, surface.panels[panel].area / sides});
            cells.push_back(tap.cell);
            panels.push_back(panel);
        }
    }
    const Communicator& world = fields.domain.world();
    const auto owners = RemoteItems(world, fields.domain.mesh().cells, cells)
                            .fetch(fields.domain.collect(1, [&](std::size_t, Index, int) { return world.rank(); }));
    const auto owner_of = [&](std::size_t i) { return static_cast<int>(owners[i]); };
    panel_of_answer_ =
        group_into_rows(world.size(), cells.size(), owner_of, [&](std::size_t i) { return panels[i]; }).values;
    requests_ =
        world.exchange(group_into_rows(world.size(), cells.size(), owner_of, [&](std::size_t i) { return wanted[i]; }));
    find_cells();
}

void PanelSampler::find_cells() {
    std::unordered_multimap<GlobalIndex, Index> in_cell;
    for (Index i = 0; const auto& [tap, area] : requests_.values) {
        if (tap.boundary_face < 0) {
            in_cell.emplace(tap.cell, i++);
        } else {
            boundary_requests_[{tap.cell, tap.boundary_face}] = i++;
        }
    }
    for (const Fields::Part& part : fields_.parts) {
        std::vector<std::pair<Index, Index>> requests;
        std::vector<int> slots;
        for (Index slot = 0; slot < count_of(part.subdomain.numbers); ++slot) {
            const auto [first, end] = in_cell.equal_range(part.subdomain.numbers[slot]);
            for (auto entry = first; entry != end; ++entry) requests.emplace_back(entry->second, count_of(slots));
            if (first != end) slots.push_back(slot);
        }
        if (slots.empty()) continue;
        groups_.push_back({CellTap(fields_, &part - fields_.parts.data(), std::move(slots)), requests});
    }
}

PanelSource PanelSampler::source_of(Vec3 area, double mass_flow, Vec3 velocity, Vec3 force) const {
    const Freestream& stream = *settings_.freestream;
    const double mass = mass_flow - stream.density * dot(stream.velocity, area);
    return {mass, force + mass_flow * (velocity - stream.velocity) - mass * stream.velocity};
}

std::vector<PanelSource> PanelSampler::sample() const {
    const Freestream& stream = *settings_.freestream;
    const double compliance = stream.density / (settings_.fluid.gamma * stream.pressure);
    Ragged<PanelSource> answers{requests_.starts, std::vector<PanelSource>(requests_.values.size())};
    for (const Group& group : groups_) {
        const HostRecords records = group.cells.read();
#pragma omp parallel for if (group.requests.size() > 4096)
        for (const std::pair<Index, Index>& entry : group.requests) {
            const auto [request, cell] = entry;
            const auto& [tap, area] = requests_.values[request];
            const std::array q = records.extrapolated(cell, tap.offset);
            const Vec3 velocity{q[1], q[2], q[3]};
            // The density follows from the pressure, so that hot spots cross in silence (Spalart and Shur 2009).
            const double excess = q[4] - stream.pressure, density = stream.density + compliance * excess;
            answers.values[request] = source_of(area, density * dot(velocity, area), velocity, excess * area);
        }
    }
    for_each_load(fields_, settings_, surface_.boundaries, [&](const FaceLoad& load) {
        const Index request = boundary_requests_.at({load.face.cell, load.face.face});
        const Vec3 area = requests_.values[request].area;
        answers.values[request] =
            source_of(area, -load.mass_flow, load.velocity, (load.pressure - stream.pressure) * area - load.friction);
    });

    answers = fields_.domain.world().exchange(std::move(answers));
    std::vector<PanelSource> sources(surface_.panels.size());
    for (std::size_t i = 0; i < answers.values.size(); ++i) {
        sources[panel_of_answer_[i]].mass += answers.values[i].mass;
        sources[panel_of_answer_[i]].force += answers.values[i].force;
    }
    return sources;
}

}  // namespace bora
