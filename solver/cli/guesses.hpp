// What a mesh suggests about the flow, before there is a case or a result.
#pragma once

#include <string>
#include <vector>

#include "partition/mesh_quality.hpp"

namespace bora {

constexpr std::string_view stated_reason = "the mesh file says so";

struct Guess {
    enum class Type { wall, slip, symmetry, farfield, inlet, outlet, periodic };

    Type type;
    std::string_view reason;
    Index partner = -1;  // of a periodic boundary
};

struct SurveyedMesh {
    Mesh mesh;
    MeshQuality quality;
    std::vector<Guess> boundaries;
};

// Collective.
SurveyedMesh survey_mesh(const Communicator& world, const std::filesystem::path& path);

// At the end of a flat plate, for a cell's centre at `depth` plate lengths from it.
double flat_plate_y_plus(double depth, double reynolds, bool is_turbulent);

}  // namespace bora
