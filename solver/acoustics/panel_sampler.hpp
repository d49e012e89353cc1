#pragma once

#include <map>

#include "solver/acoustics/meshed_surface.hpp"
#include "solver/output/cell_tap.hpp"

namespace bora {

// Reads the flow at the taps, wherever the present partition has their cells. All calls are collective.
class PanelSampler {
public:
    PanelSampler(const Fields& fields, const Case& settings, const MeshedSurface& surface);

    // For each of this rank's panels.
    [[nodiscard]] std::vector<PanelSource> sample() const;

private:
    struct Request {
        Tap tap;
        Vec3 area;
    };

    // The cells of one subdomain.
    struct Group {
        CellTap cells;
        std::vector<std::pair<Index, Index>> requests;  // each with its place among those cells
    };

    void find_cells();
    [[nodiscard]] PanelSource source_of(Vec3 area, double mass_flow, Vec3 velocity, Vec3 force) const;

    const Fields& fields_;
    const Case& settings_;
    const MeshedSurface& surface_;
    std::vector<Index> panel_of_answer_;
    Ragged<Request> requests_;  // by the rank that asks
    std::map<std::pair<GlobalIndex, int>, Index> boundary_requests_;
    std::vector<Group> groups_;
};

}  // namespace bora
