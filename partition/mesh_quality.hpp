#pragma once

#include <vector>

#include "partition/rank_mesh.hpp"

namespace bora {

struct MeshQuality {
    struct Worst {
        double value = 0;
        GlobalIndex cell = 0;
        Vec3 place;
    };

    struct Measure {
        std::vector<Worst> worst;  // a few cells, the worst first
        double mean = 0;           // of each cell's worst value
    };

    struct Boundary {
        GlobalIndex faces = 0;
        double area = 0;
        Vec3 normal;                                // the sum of the faces' outward areas
        Vec3 shadow;                                // the same without their signs
        Vec3 lower, upper;                          // of its box
        double mean_depth = 0, greatest_depth = 0;  // of its cells' centres
    };

    double volume = 0;
    std::array<GlobalIndex, shape_table.size()> shape_counts{};
    std::vector<Boundary> boundaries;
    Measure non_orthogonality;  // degrees between a face's normal and the line between its cells' centres
    Measure skewness;           // how far from a face's centre that line passes, over the face's reach that way
    Measure aspect_ratio;       // the furthest face's distance from the centre, over the nearest one's
    Measure volume_ratio;       // of two neighbours, the larger over the smaller
};

// Collective.
MeshQuality measure_quality(const Communicator& world, const RankMesh& mesh);

}  // namespace bora
