#pragma once

#include "opencl/device/device_array.hpp"
#include "partition/face_layout.hpp"

namespace bora {

// What third order adds to a subdomain (see opencl/kernels/compressible/face_means.cl). At lower orders, all is empty.
struct QuadraticGeometry {
    DeviceArray<int> side_starts;    // sliced ELLPACK rows of faces, for each slot up to the near halo's end
    DeviceArray<int> weight_starts;  // for each block, in blocks of `weights`
    DeviceArray<float> weights;      // for each entry of the stencils, packed: its weight in each face's mean
    DeviceArray<float> side_slopes;  // for each side, packed: see SIDE_COUNT
    DeviceArray<int> face_sides;     // for each face, packed: its left and its right side
    DeviceArray<float> face_shapes;  // for each face, packed: the axes and tilts of its FaceSpread
    std::size_t side_count = 0;

    std::vector<Spread> cell_spreads;      // of each own slot; padding has none
    std::vector<Spread> boundary_spreads;  // of each boundary face

    explicit QuadraticGeometry(Device& device);
    QuadraticGeometry(Device& device, const RankMesh& mesh, const Stencils& stencils, const CellLayout& cells,
                      const FaceLayout& faces);

private:
    void describe_weights(Device& device, const RankMesh& mesh, const Stencils& stencils, const CellLayout& cells,
                          std::span<const int> starts);
    void describe_sides(const RankMesh& mesh, const Stencils& stencils, const CellLayout& cells,
                        std::span<const int> starts);
    void describe_faces(const RankMesh& mesh, const CellLayout& cells, const FaceLayout& faces,
                        std::span<const int> starts);
};

}  // namespace bora
