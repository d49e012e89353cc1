#pragma once

#include "mesh_io/cell_boxes.hpp"

namespace bora {

// The sets of cells over which a profile averages, in the order of their places along the kept axes.
struct CellGroups {
    Index count = 0;
    std::vector<Index> of_cell;  // for this rank's slice; a group may be empty on all ranks
    bool are_layers = false;     // the cells of each have their centres at the same place along the kept axes
};

// Collective. Layers if the mesh has them and no number of bins is given. Otherwise each kept axis is cut into bins
// with equal numbers of cells, by default about one cell wide.
CellGroups group_cells(const Communicator& world, const CellBoxes& boxes, const std::vector<int>& homogeneous_axes,
                       const std::vector<int>& kept_axes, std::optional<GlobalIndex> bins);

}  // namespace bora
