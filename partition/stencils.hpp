#pragma once

#include <array>
#include <span>
#include <vector>

#include "partition/stencil_walk.hpp"

namespace bora {

// A cell in another's stencil, perhaps as seen through mirrors or rotationally periodic boundaries.
struct StencilMember {
    Index cell;
    Path turns;                   // the transforms that turn its velocity
    std::array<float, 3> weight;  // in the gradient

    [[nodiscard]] bool is_image() const { return turns != 0; }
};

// Boundaries beside which a cell is of first order along the normal, or of second order at most.
struct StencilEnds {
    std::vector<Index> level, linear;
};

// The stencils of a rank's own cells and of the first layer around them. Members come in the order of the
// cell's faces, so that no partition changes a sum.
class Stencils {
public:
    Stencils(const RankMesh& mesh, std::span<const MirrorPlane> mirrors, const StencilEnds& ends, bool is_quadratic);

    std::span<const StencilMember> operator[](Index cell) const { return batches_[cell / batch].members[cell % batch]; }

    // Of quadratic stencils: the weights in the mean over each of the cell's faces, for each member in turn.
    [[nodiscard]] std::span<const float> face_weights(Index cell) const {
        return batches_[cell / batch].face_weights[cell % batch];
    }

    [[nodiscard]] Turn turn_of(const StencilMember& member) const { return table_.turn(member.turns); }

    struct Batch {
        Ragged<StencilMember> members;
        Ragged<float> face_weights;
    };

private:
    static constexpr Index batch = 4096;  // cells that one thread does at a time

    TransformTable table_;
    std::vector<Batch> batches_;
};

}  // namespace bora
