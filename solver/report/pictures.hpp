#pragma once

#include <filesystem>
#include <optional>

#include "solver/report/curves.hpp"
#include "solver/report/sheet.hpp"

namespace bora {

struct Picture {
    std::string title;
    int normal;  // the axis that a flat picture is seen along; -1 for one in space
    std::vector<std::string> fields;
    Sheet sheet;
};

struct Pictures {
    std::vector<Picture> pictures;
    std::vector<Curve> wall_curves;  // over x; in 3D, where the slice cuts the walls
    std::string cut;                 // such as "y = 0.5", in 3D
};

// Either snapshot may be missing. A 3D mesh is sliced across `span_axis`, unless it is thin in another direction.
Pictures make_pictures(const std::optional<std::filesystem::path>& volume,
                       const std::optional<std::filesystem::path>& surface, int span_axis);

}  // namespace bora
