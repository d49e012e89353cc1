#pragma once

#include "solver/case/eddy_settings.hpp"
#include "solver/flow/fields.hpp"

namespace bora {

// Collective. Averages the statistics of the slices' cells along the homogeneous axes, and writes them as a CSV table.
void write_profile(const std::filesystem::path& path, const Fields& flow, const StatisticsSettings& settings,
                   const std::vector<double>& statistics);

}  // namespace bora
