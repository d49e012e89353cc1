#include "solver/implicit/newton_part.hpp"

namespace bora {

NewtonPart::NewtonPart(FlowPart& flow, const CellCouplings& couplings, const RowLayout& layout, bool is_in_time)
    : flow_(flow),
      subdomain_(flow.subdomain()),
      device_(subdomain_.device),
      measures_(device_, subdomain_.cells.own().end, 2) {
    const std::size_t cells = subdomain_.cells.own().end;
    const Index spare_row = layout.row_count() + couplings.graph.halo_count();  // padding writes only zeros there
    std::vector<int> rows(cells, spare_row);
    std::vector<int> slots(spare_row);
    for (Index node = 0; node < count_of(couplings.slots); ++node) {
        slots[layout.rows[node]] = couplings.slots[node];
        if (node < couplings.graph.own_count()) rows[couplings.slots[node]] = layout.rows[node];
    }
    rows_ = {device_, rows};
    slots_ = {device_, slots};
    map_entries(couplings, layout);

    bases_ = {device_, cells * kernels::STATE_RECORD};
    drags_ = {device_, cells * 3};
    derivatives_ = {device_, (subdomain_.boundary_faces.size() + 1) * flow.model().dense * kernels::FLUX_RECORD};
    histories_ = {device_, is_in_time ? cells * kernels::HISTORY_COUNT : 0};
}

// The table of turns has the identity, then each rotation as its left cells see it and as its right ones do.
void NewtonPart::map_entries(const CellCouplings& couplings, const RowLayout& layout) {
    const auto& turned = subdomain_.faces.turned;
    std::vector<int> sides(layout.columns.size(), 2 * (subdomain_.face_records() - 1));
    std::vector<int> entry_turns(turned.empty() ? 0 : sides.size());
    for (std::size_t edge = 0; edge < couplings.sides.size(); ++edge) {
        const int side = sides[layout.edge_entries[edge]] = couplings.sides[edge];
        for (int i = 0; i < count_of(turned); ++i) {
            const IndexRange faces = turned[i].faces;
            if (side / 2 >= faces.first && side / 2 < faces.end + faces.size())
                entry_turns[layout.edge_entries[edge]] = 1 + 2 * i + side % 2;
        }
    }
    std::vector<kernels::scalar> turns;
    const auto append = [&](const Turn& turn) {
        for (const Vec3& row : turn.rows) turns.insert(turns.end(), {row.x, row.y, row.z});
        turns.resize(round_up(count_of(turns), kernels::TURN_RECORD));
    };
    append({});
    for (const FaceRanges::Turned& group : turned) {
        append(group.right_to_left);
        append(group.right_to_left.inverse());
    }
    entry_sides_ = {device_, sides};
    entry_turns_ = {device_, entry_turns};
    turns_ = {device_, turns};
}

void NewtonPart::begin_time_step(double present_weight, double earlier_weight, double lead) {
    device_.launch(Kernel::begin_time_step, subdomain_.cells.own(), flow_.model(), present_weight, earlier_weight, lead,
                   flow_.states(), flow_.earlier_states(), histories_);
}

void NewtonPart::keep_base() { flow_.copy_states(flow_.states(), bases_); }
void NewtonPart::return_to_base() { flow_.copy_states(bases_, flow_.states()); }

void NewtonPart::imbalances(const kernels::Stepping& stepping, double scale, double offset_factor, const Array& offset,
                            Array& out) {
    flow_.launch_on_balances(Kernel::imbalances, subdomain_.cells.own(), {}, stepping, rows_, bases_, drags_,
                             histories_, flow_.eddy_transports(), flow_.eddy_sources(), scale, offset_factor, offset,
                             out);
}

void NewtonPart::assemble(const kernels::Stepping& stepping, const Array& residual, Array& paces,
                          const BlockMatrix::Part& matrix, const DeviceArray<float>& weights) {
    const FaceRanges& faces = subdomain_.faces;
    flow_.linearize(derivatives_);
    device_.launch(Kernel::set_paces, subdomain_.cells.own(), flow_.model(), stepping, rows_, bases_,
                   subdomain_.volumes, flow_.local_steps(), flow_.eddy_sources(), residual, drags_, paces, weights,
                   flow_.sponge().size() > 0 ? 1 : 0, flow_.sponge());
    device_.launch(Kernel::assemble_jacobian, matrix.rows(), flow_.model(), matrix.starts, matrix.columns,
                   matrix.entries, slots_, entry_sides_, faces.turned.empty() ? 0 : 1, entry_turns_, turns_,
                   flow_.states(), flow_.fluxes(), flow_.eddy_transports(), faces.boundary.first, faces.boundary.size(),
                   derivatives_, paces);
}

void NewtonPart::displace(const Array& change, double share, double eddy_share, bool is_limited) {
    device_.launch(Kernel::displace, subdomain_.cells.own(), flow_.model(), rows_, bases_, flow_.states(), change,
                   share, eddy_share, is_limited ? 1 : 0);
}

void NewtonPart::measure(const Array& change) {
    device_.launch(Kernel::measure_change, measures_.items, measures_.run, measures_.count, measures_.array,
                   flow_.model(), rows_, bases_, change);
}

}  // namespace bora
