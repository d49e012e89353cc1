#pragma once

#include "opencl/kernels/boundary/boundary_face.cl"

// An ordinary face between the cell and its mirror image, so half a mesh gives the whole one's result.
INLINE FaceResult symmetry_boundary(Model gas, BoundaryFace face) {
    Side image = turned_side(reflection(face.n), face.cell);
    image.offset = reflected(image.offset, face.n);
    const Projections slopes = projections_of(gas, face.cell, image);
    const FaceResult result =
        solve_face(gas, face.cell, image, &slopes, face.n, !any_lane(is_rough(image.gradient.roughness)));
    return sealed(gas, result, push_of(gas, result.flux.flow, face.n), face.n);
}
