#pragma once

#include "solver/compressible/flow_part.hpp"
#include "solver/implicit/cell_couplings.hpp"
#include "solver/linear/block_matrix.hpp"

namespace bora {

// The implicit solver's arrays and kernel launches for one subdomain (see opencl/kernels/implicit/).
class NewtonPart {
public:
    using Array = DeviceArray<kernels::scalar>;

    NewtonPart(FlowPart& flow, const CellCouplings& couplings, const RowLayout& layout, bool is_in_time);

    void begin_time_step(double present_weight, double earlier_weight, double lead);

    // Makes the present state the base of the Newton step.
    void keep_base();

    // These two need the fluxes of the present state, and assemble() spoils them. `paces` is its scratch space:
    // a vector of zeros.
    void imbalances(const kernels::Stepping& stepping, double scale, double offset_factor, const Array& offset,
                    Array& out);
    void assemble(const kernels::Stepping& stepping, const Array& residual, Array& paces,
                  const BlockMatrix::Part& matrix, const DeviceArray<float>& weights);

    void displace(const Array& change, double share, double eddy_share, bool is_limited);
    void return_to_base();

    // Leaves the largest relative change of the flow, and of the turbulence, in measures().
    void measure(const Array& change);
    [[nodiscard]] const PartialSums& measures() const { return measures_; }

private:
    void map_entries(const CellCouplings& couplings, const RowLayout& layout);

    FlowPart& flow_;
    const Subdomain& subdomain_;
    Device& device_;
    DeviceArray<int> rows_, slots_, entry_sides_, entry_turns_;
    Array turns_, bases_, derivatives_, histories_;
    DeviceArray<float> drags_;
    PartialSums measures_;
};

}  // namespace bora
