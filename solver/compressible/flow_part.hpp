#pragma once

#include "opencl/device/partial_sums.hpp"
#include "solver/compressible/boundary_values.hpp"
#include "solver/compressible/source_terms.hpp"

namespace bora {

// The gas in one subdomain: its arrays, and the kernel launches that change them.
class FlowPart {
public:
    using Array = DeviceArray<kernels::scalar>;

    FlowPart(const Subdomain& subdomain, const Case& settings, const kernels::Model& model);

    // Together these compute the fluxes of the present state. Only the last needs the halo.
    void move_to(double time);
    void compute_inner();
    void compute_interface();

    // Puts what the Jacobian needs in the place of the fluxes, the eddies' transports and their sources.
    void linearize(const Array& boundary_derivatives);

    void compute_hybrid_sources(int wanted);
    void advance(kernels::Stage stage);
    void roll_back();
    void release_beginnings() { beginnings_ = {}; }  // between steps
    void start_survey();
    void copy_states(const Array& from, Array& to);  // of the own cells

    // For the kernels that start with BALANCE_ARRAYS.
    template <class... More>
    void launch_on_balances(Kernel kernel, IndexRange items, kernels::Stage stage, const More&... more) {
        stage.has_local_steps = has_local_steps_ ? 1 : 0;
        stage.has_sources = has_sources_ ? 1 : 0;
        stage.has_sponge = sponge_.size() > 0 ? 1 : 0;
        std::ranges::copy(sponge_target_, stage.sponge_target);
        device_.launch(kernel, items, model_, stage, subdomain_.sides.starts, subdomain_.sides.entries, fluxes_,
                       subdomain_.volumes, sources_.array(), sponge_, states_, more...);
    }

    [[nodiscard]] const Subdomain& subdomain() const { return subdomain_; }
    [[nodiscard]] const kernels::Model& model() const { return model_; }
    [[nodiscard]] BoundaryValues& boundary_values() { return boundary_values_; }
    [[nodiscard]] SourceTerms& sources() { return sources_; }
    [[nodiscard]] Array& states() { return states_; }
    [[nodiscard]] const Array& states() const { return states_; }
    [[nodiscard]] Array& earlier_states() { return earlier_states_; }
    [[nodiscard]] const Array& earlier_states() const { return earlier_states_; }
    [[nodiscard]] const Array& gradients() const { return gradients_; }
    [[nodiscard]] const Array& fluxes() const { return fluxes_; }
    [[nodiscard]] const Array& sponge() const { return sponge_; }
    [[nodiscard]] const Array& loads() const { return loads_; }
    [[nodiscard]] const Array& local_steps() const { return local_steps_; }
    [[nodiscard]] const Array& eddies() const { return has_eddy_variables_ ? eddies_ : states_; }
    [[nodiscard]] const Array& eddy_transports() const { return eddy_transports_; }
    [[nodiscard]] const Array& eddy_sources() const { return eddy_sources_; }
    [[nodiscard]] const PartialSums& survey_sums() const { return survey_sums_; }

private:
    void find_wall_cells();
    void compute_gradients(IndexRange images, IndexRange cells);
    void compute_eddies(IndexRange cells, int wanted);
    void transport_eddies_inside(int wanted);
    void transport_eddies_at_interface(int wanted);

    template <class... More>
    void launch_on_faces(Kernel kernel, IndexRange faces, const More&... more);

    const Subdomain& subdomain_;
    Device& device_;
    kernels::Model model_;
    bool has_local_steps_, has_sources_, has_eddy_variables_;
    BoundaryValues boundary_values_;
    SourceTerms sources_;
    Array sponge_;
    std::array<double, 5> sponge_target_;
    PartialSums survey_sums_;
    Array states_, gradients_, steps_, fluxes_, local_steps_, loads_;
    Array beginnings_, eddy_beginnings_;  // of an explicit step
    Array earlier_states_;                // of an implicit run in time
    Array eddies_, eddy_transports_, eddy_sources_;
    DeviceArray<int> wall_faces_;
};

}  // namespace bora
