#pragma once

#include <optional>
#include <vector>

#include "solver/compressible/flow_part.hpp"
#include "solver/domain/domain.hpp"
#include "solver/exchange/halo_exchange.hpp"
#include "solver/flow/timekeeper.hpp"

namespace bora {

// The gas in all of a rank's subdomains. Every call is collective.
class Flow {
public:
    Flow(const Domain& domain, const Case& settings, const kernels::Datum& datum, Timeline& timeline);

    // Computes the fluxes, which advance() and survey() use.
    void evaluate(double time);

    void seed_eddies();  // of a hybrid model, from the initial flow
    void advance(const kernels::Stage& stage);
    void roll_back();                // an explicit step
    void return_to_earlier_state();  // an implicit one
    [[nodiscard]] Survey survey();

    // The centre of the lowest-numbered cell that failed in the last step.
    [[nodiscard]] Vec3 place_of_failure() const;
    [[nodiscard]] Vec3 place_of_largest_residual() const;  // in the last survey

    // Since the last call.
    GlobalIndex take_evaluation_count() { return std::exchange(evaluations_, 0); }

    void set_overlap(bool hides_exchange) { hides_exchange_ = hides_exchange; }
    [[nodiscard]] const std::vector<FlowPart>& parts() const { return parts_; }
    [[nodiscard]] std::vector<FlowPart>& parts() { return parts_; }
    [[nodiscard]] const kernels::Model& model() const { return parts_.front().model(); }
    [[nodiscard]] TimeMode time_mode() const { return mode_; }
    [[nodiscard]] const Domain& domain() const { return domain_; }

private:
    template <class Work>
    void on_all_parts(Work work);

    const Domain& domain_;
    TimeMode mode_;
    GlobalIndex evaluations_ = 0;
    Timeline& timeline_;
    std::vector<FlowPart> parts_;
    std::vector<const Buffer*> state_buffers_;
    std::optional<HaloExchange> exchange_;
    bool hides_exchange_ = true;
};

}  // namespace bora
