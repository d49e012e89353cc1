#pragma once

#include "solver/case/case.hpp"
#include "solver/flow/fields.hpp"
#include "solver/output/snapshot_series.hpp"

namespace bora {

// The walls, and whatever else the coefficients sum over.
std::vector<Index> surface_boundaries(const Case& settings);

// Both are collective, and return the file's name within the folder.
std::string write_volume(SnapshotSeries& series, GlobalIndex step, double time, const Fields& flow,
                         const Case& settings);
std::string write_surface(SnapshotSeries& series, GlobalIndex step, double time, const Fields& flow,
                          const Case& settings);

}  // namespace bora
