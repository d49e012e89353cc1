#pragma once

#include "opencl/device/device_array.hpp"
#include "partition/cell_layout.hpp"

namespace bora {

// What a turbulence model and the low-dissipation scheme need of the cells, for each slot up to the near halo's end.
// The rest stays empty.
struct EddyGeometry {
    struct Needs {
        bool wall_distances = false, widths = false, sizes = false;
        bool has_low_dissipation = false, is_quadratic = false;
        std::vector<Index> exposed_boundaries;
    };

    DeviceArray<kernels::scalar> wall_distances;
    DeviceArray<float> widths;    // of the filter of LES
    DeviceArray<float> sizes;     // of own cells, packed: see SIZE_COUNT
    DeviceArray<float> signs;     // of the roughness; see GRADIENT_RECORD
    DeviceArray<int> neighbours;  // with `sizes`: the slot beyond each entry of Subdomain::sides, or the cell's own

    EddyGeometry() = default;

    // `distances` are those of the rank's cells.
    EddyGeometry(Device& device, const RankMesh& mesh, const CellLayout& layout, std::span<const int> side_starts,
                 std::span<const double> distances, const Needs& needs);

private:
    void describe_sizes(const RankMesh& mesh, const CellLayout& layout, std::span<const int> side_starts);
};

}  // namespace bora
