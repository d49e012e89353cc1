#pragma once

#include "solver/flow/fields.hpp"
#include "solver/incompressible/liquid_flow.hpp"

namespace bora {

// The flow in the records that output reads, which are filled only where and when they are asked for.
class LiquidView {
public:
    LiquidView(const LiquidFlow& flow, const Vector& loads)
        : flow_(flow),
          loads_(loads),
          states_(records(kernels::STATE_RECORD)),
          gradients_(records(kernels::GRADIENT_RECORD)),
          eddies_(records(has_eddies() ? int{kernels::EDDY_RECORD} : 0)),
          filled_(flow.parts.size()) {}

    // After each change of the flow.
    void expire() { std::ranges::fill(filled_, Filled{}); }

    [[nodiscard]] Fields fields() const {
        Fields fields{.domain = flow_.domain,
                      .medium = {.fixed_density = flow_.liquid.density},
                      .datum = {.pressure = flow_.datum.pressure},
                      .has_eddies = has_eddies(),
                      .fill = [this](std::size_t part, IndexRange cells, bool has_gradients) {
                          fill(part, cells, has_gradients);
                      }};
        for (std::size_t i = 0; i < flow_.parts.size(); ++i)
            fields.parts.push_back({flow_.parts[i].subdomain, states_[i], gradients_[i], eddies_[i], loads_[i]});
        return fields;
    }

private:
    struct Filled {
        bool states = false, gradients = false;  // of all cells
        int requests = 0;
    };

    [[nodiscard]] bool has_eddies() const { return flow_.liquid.turbulence != kernels::turbulence_none; }

    [[nodiscard]] Vector records(std::size_t length) const {
        return flow_.make_array([=](const Subdomain& own) { return own.numbers.size() * length; });
    }

    // Many requests for single cells cost more than one for all.
    void fill(std::size_t part, IndexRange cells, bool has_gradients) const {
        constexpr Index cells_worth_a_launch = 256;
        Filled& filled = filled_[part];
        if (has_gradients ? filled.gradients : filled.states) return;
        const Subdomain& own = flow_.parts[part].subdomain;
        if (++filled.requests > own.own_count / cells_worth_a_launch) cells = own.cells.own();
        if (cells.size() == own.cells.own().size()) filled = {true, has_gradients};
        own.device.launch(Kernel::show_fields, cells, flow_.liquid, own.stencils.starts, own.stencils.entries,
                          own.weights, has_gradients ? 1 : 0, flow_.motions[part], flow_.pressures[part],
                          flow_.slopes[part], states_[part], gradients_[part], eddies_[part]);
    }

    const LiquidFlow& flow_;
    const Vector& loads_;
    Vector states_, gradients_, eddies_;
    mutable std::vector<Filled> filled_;
};

}  // namespace bora
