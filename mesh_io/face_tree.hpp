#pragma once

#include <array>
#include <span>
#include <vector>

#include "mesh_io/geometry.hpp"

namespace bora {

// A face, or a triangle of one that has more than four corners. Unlike a Polygon, it can travel between ranks.
struct Facet {
    int size = 0;
    std::array<Vec3, max_face_nodes> corners{};

    [[nodiscard]] const Vec3* begin() const { return corners.data(); }
    [[nodiscard]] const Vec3* end() const { return begin() + size; }
    const Vec3& operator[](int corner) const { return corners[corner]; }
};

// A box turned to fit its contents. One along the axes would be mostly empty around slanted or stretched faces.
struct FittedBox {
    std::array<Vec3, 3> axes;
    Vec3 center, half_sizes;

    static FittedBox around(std::span<const Facet> faces);

    // Never more than that of a face inside, even after rounding, so the shape of a tree changes no result.
    [[nodiscard]] double squared_distance(Vec3 point) const;
};

// Finds the nearest of a set of faces.
class FaceTree {
public:
    struct Nearest {
        double squared_distance;
        Index face = 0;
    };

    // There must be at least one.
    explicit FaceTree(std::vector<Facet> faces);

    [[nodiscard]] const FittedBox& bounds() const { return boxes_[0]; }

    // Both replace `nearest` if they find a nearer face: the first tries one, and the second all.
    void try_face(Vec3 point, Index face, Nearest& nearest) const;
    void search(Vec3 point, Nearest& nearest) const;

private:
    struct Branch {
        Index box;
        IndexRange faces;

        [[nodiscard]] std::array<Branch, 2> halves() const;
    };

    [[nodiscard]] Branch root() const { return {0, {0, count_of(faces_)}}; }
    void build(Branch branch);
    void descend(Branch branch, Vec3 point, Nearest& nearest) const;

    std::vector<Facet> faces_;
    std::vector<FittedBox> boxes_;  // depth first, down to single faces
};

}  // namespace bora
