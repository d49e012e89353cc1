#pragma once

#include "mesh_io/mesh.hpp"
#include "solver/acoustics/scene.hpp"
#include "solver/case/case.hpp"

namespace bora {

// How the mesh stands for a larger whole: through mirrors, as a sector, or as a piece of a span.
struct Repetition {
    std::vector<Transform> images;  // by mirrors and rotations
    Vec3 period;                    // of the span; zero if there is none, and a unit depth in 2D
    std::vector<bool> continues;    // for each boundary: whether a surface that ends there goes on in an image
};

// Collective. Throws InputError if the images have no end, or the stream differs among them.
Repetition find_repetition(const Communicator& world, const Mesh& mesh, const Case& settings);

// Gives the scene its images. A span is endless unless the case gives its length; a 2D mesh is then cut into strips.
void repeat(Scene& scene, const Repetition& repetition, const Case& settings, double strip_width);

}  // namespace bora
