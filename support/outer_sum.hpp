#pragma once

#include "support/vec3.hpp"

namespace bora {

// The symmetric matrix that is a weighted sum of vectors' outer products with themselves.
class OuterSum {
public:
    void add(double weight, Vec3 v) {
        const Vec3 weighted = weight * v;
        squares_ += {weighted.x * v.x, weighted.y * v.y, weighted.z * v.z};
        mixed_ += {weighted.y * v.z, weighted.z * v.x, weighted.x * v.y};
    }

    [[nodiscard]] std::array<Vec3, 3> rows() const {
        return {{{squares_.x, mixed_.z, mixed_.y}, {mixed_.z, squares_.y, mixed_.x}, {mixed_.y, mixed_.x, squares_.z}}};
    }

private:
    Vec3 squares_, mixed_;
};

}  // namespace bora
