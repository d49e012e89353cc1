#pragma once

#include <map>

#include "solver/acoustics/meshed_surface.hpp"
#include "solver/flow/fields.hpp"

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
        const Fields::Part& part;
        std::vector<std::pair<Index, Index>> requests;  // each with the position of its cell in `slots`
        DeviceArray<int> slots;
        DeviceArray<kernels::scalar> states, gradients;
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
