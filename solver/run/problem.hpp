#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "mesh_io/mesh.hpp"
#include "solver/case/case.hpp"

namespace bora {

// A case and its mesh, read and checked against each other.
struct Problem {
    Mesh mesh;
    Case settings;
    std::vector<std::filesystem::path> input_files;

    // Once the mesh is dealt out and its surfaces are taken: frees those of its arrays that the run will not read
    // again.
    void lighten(const Communicator& world);
};

// Collective. `overrides` are the words of --set.
Problem load_problem(const Communicator& world, const std::filesystem::path& case_path,
                     const std::vector<std::string>& overrides);

}  // namespace bora
