#pragma once

#include <string>
#include <vector>

#include "solver/domain/domain.hpp"

namespace bora {

// The first value of a state or a load is a gas's density, or the temperature of a fluid whose density is fixed.
struct Medium {
    double gas_constant = 0;
    double fixed_density = 0;  // 0 for a gas

    [[nodiscard]] bool is_gas() const { return fixed_density == 0; }
    [[nodiscard]] double density(double first) const { return is_gas() ? first : fixed_density; }
    [[nodiscard]] double temperature(double first, double pressure) const {
        return is_gas() ? pressure / (gas_constant * first) : first;
    }
};

// What any solver shows of its flow between steps, in the layouts of opencl/kernels/arguments.h.
struct Fields {
    using Array = DeviceArray<kernels::scalar>;

    struct Part {
        const Subdomain& subdomain;
        const Array& states;     // STATE_RECORD
        const Array& gradients;  // GRADIENT_RECORD
        const Array& eddies;     // EDDY_RECORD, if has_eddies
        const Array& loads;      // LOAD_COUNT, packed, for each of subdomain.boundary_faces
    };

    const Domain& domain;
    std::vector<Part> parts;  // one for each subdomain
    Medium medium;
    kernels::Datum datum{};  // from which states, and the pressures of loads, depart
    bool has_eddies = false;
    int eddy_viscosity_slot = 0;              // in a record of `eddies`
    std::vector<std::string> eddy_variables;  // the names of what a state has from EDDY_SLOT on

    // A solver with a layout of its own fills states, gradients and eddies only on request; loads are always there.
    std::function<void(std::size_t part, IndexRange blocks, bool has_gradients)> fill;

    // Call one before reading any of those three. Neither is collective, and asking twice in a step costs nothing.
    void refresh(std::size_t part, Index slot) const {
        const Index first = slot / kernels::BLOCK * kernels::BLOCK;
        if (fill) fill(part, {first, first + kernels::BLOCK}, true);
    }
    void refresh(bool has_gradients = true) const {
        for (std::size_t i = 0; fill && i < parts.size(); ++i) fill(i, parts[i].subdomain.cells.own(), has_gradients);
    }
};

}  // namespace bora
