#pragma once

#include <array>

#include "opencl/kernels/arguments.h"
#include "solver/flow/checkpoint_contents.hpp"

namespace bora {

// In the order of a state's record.
inline std::array<double, 5> values_of(const kernels::Datum& datum) {
    return {datum.density, datum.velocity[0], datum.velocity[1], datum.velocity[2], datum.pressure};
}

// A checkpoint keeps departures as they are, with their datum, so that a restart changes no bit.
inline void save_datum(const kernels::Datum& datum, Checkpoint& checkpoint) {
    if (datum.pressure == 0 && datum.temperature == 0) return;
    checkpoint.reals.insert({{"datum_density", datum.density},
                             {"datum_u", datum.velocity[0]},
                             {"datum_v", datum.velocity[1]},
                             {"datum_w", datum.velocity[2]},
                             {"datum_pressure", datum.pressure},
                             {"datum_temperature", datum.temperature}});
}

inline kernels::Datum datum_in(const Checkpoint& checkpoint) {
    if (!checkpoint.reals.contains("datum_density")) return {};
    const auto at = [&](const std::string& name) { return checkpoint.reals.at("datum_" + name); };
    return {at("density"), {at("u"), at("v"), at("w")}, at("pressure"), at("temperature")};
}

}  // namespace bora
