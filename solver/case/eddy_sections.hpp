#pragma once

#include "solver/case/sections.hpp"

namespace bora {

// These two take the table that may have the key `turbulence`.
std::optional<InitialTurbulence> read_initial_turbulence(const Table& initial,
                                                         const std::filesystem::path& case_folder);
std::optional<InletTurbulence> read_inlet_turbulence(const Table& inlet, int dimension);

std::optional<FlowRate> read_flow_rate(const Table& root, const Context& context, const Case& so_far);
std::optional<StatisticsSettings> read_statistics(const Table& root, const Context& context, const Case& so_far);

// Slices, lines, the derived fields and the snapshots' cadence.
void read_sampling(const Table& root, const Context& context, Case& result);

}  // namespace bora
