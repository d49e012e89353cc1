#pragma once

#include "mesh_io/geometry.hpp"
#include "solver/case/case.hpp"

namespace bora {

// Collective. Fills in what the case leaves open of each nonreflecting boundary's Radiation, from the mesh.
void aim_nonreflecting_boundaries(const Communicator& world, const Mesh& mesh, Case& settings);

// What opencl/kernels/boundary/nonreflecting.cl is given at a face, besides the mean state.
struct Ray {
    Vec3 front;  // the unit normal of the wave fronts
    double spreading, inflow_hold;
};

// `mach` is the mean velocity over the speed of sound, and `width` that of the cell at the face.
Ray ray_through(const Radiation& radiation, const FaceGeometry& face, double width, Vec3 mach);

}  // namespace bora
