#pragma once

#include <vector>

#include "partition/face_layout.hpp"
#include "partition/halo_plan.hpp"
#include "solver/domain/eddy_geometry.hpp"
#include "solver/domain/quadratic_geometry.hpp"

namespace bora {

// The cells that one device computes, with their halo, as the kernels read them (see opencl/kernels/arguments.h).
struct Subdomain {
    struct BoundaryFace {
        GlobalIndex cell = -1;  // in the whole mesh; -1 for padding, which otherwise repeats a real face
        int face = 0;
        Index boundary = 0;
        FaceGeometry geometry;
        double cell_distance = 0;  // from the cell's centre, along the normal
        double cell_depth = 0;     // its volume over the face's area
    };

    // Sliced ELLPACK.
    struct Rows {
        DeviceArray<int> starts, entries;
    };

    Device& device;
    int dimension;
    CellRanges cells;
    FaceRanges faces;
    HaloPlan halo;
    Index own_count = 0;

    std::vector<GlobalIndex> numbers;  // of each own slot, or -1
    std::vector<Vec3> centers;         // the same slots; padding repeats a real cell
    std::vector<BoundaryFace> boundary_faces;

    Rows stencils, sides;
    DeviceArray<float> weights, face_offsets;
    DeviceArray<kernels::scalar> volumes, face_areas, image_turns;
    DeviceArray<int> face_cells, image_sources;
    EddyGeometry eddies;
    QuadraticGeometry quadratic{device};

    Subdomain(Device& owner, const RankMesh& mesh, const Stencils& all_stencils, const CellLayout& cell_layout,
              const FaceLayout& face_layout, HaloPlan plan);

    // A record past the last face stays zero, for the padding in `sides`.
    [[nodiscard]] Index face_records() const { return faces.boundary.end + 1; }

private:
    void describe_cells(const RankMesh& mesh, const CellLayout& layout);
    void describe_stencils(const Stencils& all_stencils, const CellLayout& layout);
    void describe_images(const CellLayout& layout);
    void describe_faces(const RankMesh& mesh, const CellLayout& cell_layout, const FaceLayout& layout);
    void describe_sides(const RankMesh& mesh, const CellLayout& cell_layout, const FaceLayout& layout);
};

template <class T>
void put_vector(std::span<T> packed, Index item, int components, int first_component, Vec3 vector) {
    for (int axis = 0; axis < 3; ++axis) {
        packed[packed_position(item, components, first_component + axis)] = static_cast<T>(vector[axis]);
    }
}

template <class T>
Vec3 get_vector(const std::span<T>& packed, Index item, int components, int first_component) {
    const auto at = [&](int axis) { return packed[packed_position(item, components, first_component + axis)]; };
    return {at(0), at(1), at(2)};
}

}  // namespace bora
