#include "solver/incompressible/transport.hpp"

namespace bora {

Transport::Transport(LiquidFlow& flow)
    : flow_(flow),
      loads_(flow.make_array([](const Subdomain& own) { return own.boundary_faces.size() * kernels::LOAD_COUNT; })),
      fastest_(flow.crew, flow.sizes(), {0, kernels::STEP_PACE_OF_TWO, kernels::STEP_COUNT}) {
    for (const Subdomain& subdomain : flow.domain.subdomains())
        paces_.emplace_back(subdomain.device, subdomain.numbers.size() * kernels::STEP_COUNT);
}

// With slopes, the inner cells' hide the exchange; without, their rates do.
Transport::Limits Transport::evaluate(const Vector& rates) {
    const auto transport = [&](std::size_t i, IndexRange cells) {
        const LiquidFlow::Part& part = flow_.parts[i];
        flow_.launch_on_cells(Kernel::transport_motions, i, cells, part.couplings.skews, part.couplings.asides,
                              flow_.missed_flows[i], flow_.flows[i], part.sources.array(), flow_.motions[i],
                              flow_.slopes[i], rates[i], paces_[i]);
    };
    flow_.crew.each([&](std::size_t i, Device&) {
        if (!flow_.parts[i].has_slopes) transport_rim(i);
    });
    flow_.overlap(LiquidFlow::Carried::motions, flow_.motions, [&](std::size_t i, IndexRange cells) {
        if (flow_.parts[i].has_slopes) return fit_slopes(i, cells);
        transport(i, cells);
    });
    flow_.crew.each([&](std::size_t i, Device&) {
        if (!flow_.parts[i].has_slopes) return;
        const Subdomain& subdomain = flow_.parts[i].subdomain;
        fit_slopes(i, subdomain.cells.near_halo);
        if (!subdomain.faces.turned.empty())
            flow_.turn(Kernel::turn_slopes, i, {0, subdomain.cells.halo_images.end}, flow_.slopes);
        transport_rim(i);
        transport(i, subdomain.cells.own());
    });

    const std::vector<double> at = fastest_([&](std::size_t i, auto start) { start(Kernel::tally_paces, paces_[i]); });
    for (Device* device : flow_.crew.devices) device->finish();
    return {at[kernels::STEP_PACE_OF_TWO], at[kernels::STEP_PACE_OF_THREE], std::sqrt(at[kernels::STEP_PASSAGE])};
}

void Transport::fit_slopes(std::size_t part, IndexRange cells) const {
    const Subdomain& own = flow_.parts[part].subdomain;
    own.device.launch(Kernel::fit_slopes, cells, flow_.liquid, own.stencils.starts, own.stencils.entries, own.weights,
                      own.eddies.widths, own.eddies.wall_distances, flow_.motions[part], flow_.slopes[part]);
}

void Transport::transport_rim(std::size_t part) const {
    const std::vector<IndexRange>& groups = flow_.parts[part].subdomain.faces.boundary_groups;
    for (int kind = 0; kind < count_of(groups); ++kind) {
        flow_.launch_on_rim(Kernel::transport_rim, part, groups[kind], kind, flow_.rim_flows[part], flow_.motions[part],
                            flow_.slopes[part], flow_.pressures[part], loads_[part]);
    }
}

}  // namespace bora
