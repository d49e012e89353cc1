#pragma once

#include <optional>
#include <span>
#include <vector>

#include "partition/rank_mesh.hpp"

namespace bora {

// Level two. A rank's cells are lined up once, as compact blocks, and each device takes a run of the line. Moving a
// cut then costs no partitioning, and moves only the cells that it passes.
class DevicePartition {
public:
    // With `keeps_lines`, each line through thin cells (see line_weights.hpp) stays together.
    DevicePartition(const RankMesh& mesh, int devices, bool keeps_lines = false);

    // The device of each own cell. `gateway`, if given, takes every cell that needs or is needed by another rank.
    [[nodiscard]] std::vector<int> assign(std::span<const double> shares, std::optional<int> gateway) const;

private:
    std::vector<Index> line_;
    std::vector<bool> touches_other_ranks_;
};

}  // namespace bora
