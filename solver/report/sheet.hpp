#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "support/index_map.hpp"
#include "support/ragged.hpp"
#include "support/vec3.hpp"

namespace bora {

struct Bounds {
    static constexpr double huge = std::numeric_limits<double>::max();
    Vec3 lower{huge, huge, huge}, upper{-huge, -huge, -huge};

    void add(Vec3 point) {
        for (int axis = 0; axis < 3; ++axis) {
            lower[axis] = std::min(lower[axis], point[axis]);
            upper[axis] = std::max(upper[axis], point[axis]);
        }
    }
    [[nodiscard]] Vec3 center() const { return (lower + upper) / 2; }
    [[nodiscard]] Vec3 size() const { return upper - lower; }
};

// Coloured polygons, few enough for a page. When more come, corners that lie close together merge, least so near the
// focus, and the polygons between them vanish (Rossignac & Borrel 1993).
class Sheet {
public:
    Sheet(const Bounds& focus, std::size_t field_count) : focus_(focus), field_count_(field_count) {}

    void add(std::span<const Vec3> corners, std::span<const double> own_values);

    [[nodiscard]] const Bounds& focus() const { return focus_; }
    [[nodiscard]] bool is_thinned() const { return spacing_ > 0; }

    std::vector<Vec3> points;
    Ragged<std::uint32_t> polygons;
    std::vector<double> values;  // polygon by polygon

private:
    [[nodiscard]] GlobalIndex key_of(Vec3 point) const;
    void keep(std::span<const Vec3> corners, std::span<const double> own_values);
    void coarsen();

    Bounds focus_;
    std::size_t field_count_;
    double spacing_ = 0;
    IndexMap<std::uint32_t> numbers_;
    std::vector<std::pair<GlobalIndex, Vec3>> distinct_;
};

}  // namespace bora
