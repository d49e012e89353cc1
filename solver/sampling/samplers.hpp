#pragma once

#include "solver/output/monitor.hpp"

namespace bora {

// Both are collective, and throw InputError for what misses the mesh.
std::unique_ptr<Monitor> make_slice_sampler(const Domain& domain, const Case& settings, const PlaneSlice& slice);
std::unique_ptr<Monitor> make_line_sampler(const Domain& domain, const Case& settings, const SampleLine& line);

}  // namespace bora
