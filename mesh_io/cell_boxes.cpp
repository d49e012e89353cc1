#include "mesh_io/cell_boxes.hpp"

#include <limits>

namespace bora {

CellBoxes measure_cell_boxes(const Communicator& world, const Mesh& mesh) {
    constexpr double nowhere = std::numeric_limits<double>::lowest();
    const Elements elements = locate(world, mesh, mesh.cell_nodes);
    CellBoxes boxes{std::vector<CellGeometry>(mesh.shapes.size()), std::vector<Vec3>(mesh.shapes.size())};
#pragma omp parallel for
    for (Index cell = 0; cell < count_of(mesh.shapes); ++cell) {
        boxes.cells[cell] = elements.cell_geometry(cell, mesh.shapes[cell]);
        for (int axis = 0; axis < mesh.dimension; ++axis) {
            const auto along = [&](Index node) { return elements.points[node][axis]; };
            const auto [lowest, highest] = std::ranges::minmax(elements.nodes[cell], {}, along);
            boxes.extents[cell][axis] = along(highest) - along(lowest);
        }
    }
    for (int axis = 0; axis < mesh.dimension; ++axis) {
        std::vector reach{nowhere, nowhere};
        for (const Vec3& point : elements.points) {
            reach[0] = std::max(reach[0], -point[axis]);
            reach[1] = std::max(reach[1], point[axis]);
        }
        reach = world.max(reach);
        boxes.lower[axis] = -reach[0];
        boxes.upper[axis] = reach[1];
        std::array<PreciseSum, 2> own;
        for (std::size_t cell = 0; cell < boxes.cells.size(); ++cell) {
            own[0] += boxes.cells[cell].volume;
            own[1] += boxes.cells[cell].volume / boxes.extents[cell][axis];
        }
        const std::vector<double> all = world.sum(own);
        boxes.spacing[axis] = all[0] / all[1];
    }
    return boxes;
}

}  // namespace bora
