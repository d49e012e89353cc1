#include "partition/stencils.hpp"

#include <algorithm>

#include "partition/least_squares.hpp"
#include "partition/quadratic_stencil.hpp"

namespace bora {
namespace {

// On cells with triangles, face neighbours alone give an unstable scheme (Haider, Croisille & Courbet 2009).
bool needs_two_layers(Shape shape) {
    return shape == Shape::triangle || shape == Shape::tetrahedron || shape == Shape::pyramid || shape == Shape::prism;
}

// Makes one stencil at a time. Without `spreads`, all are linear.
class StencilMaker {
public:
    StencilMaker(const RankMesh& mesh, const TransformTable& table, const StencilEnds& ends,
                 std::span<const Spread> spreads)
        : mesh_(mesh), table_(table), ends_(ends), walk_(mesh, table) {
        if (!spreads.empty()) quadratic_.emplace(mesh, table, spreads);
    }

    void append_stencil(Index cell, Stencils::Batch& batch) {
        walk_.start(cell);
        walk_.add_layer();
        const bool is_level = level_far_fields(cell);
        const bool is_compact = !needs_two_layers(mesh_.shapes[cell]);
        const bool is_bent = take_offsets(is_compact);
        if (quadratic_ && !is_level && !is_bent && !must_be_linear(cell) && quadratic_->choose(cell)) {
            append_members(quadratic_->members(), quadratic_->fit().gradient, batch);
            return batch.face_weights.push_back(quadratic_->fit().faces);
        }
        if (!is_compact || !fit_gradient(mesh_.dimension, offsets_, walk_.corners(), weights_)) {
            walk_.add_layer();
            take_offsets(false);
            fit_gradient(mesh_.dimension, offsets_, walk_.corners(), weights_);
        }
        append_members(walk_.members(), weights_, batch);
        if (quadratic_) append_linear_faces(cell, batch.face_weights);
    }

private:
    // Where the stream enters, a one-sided stencil lies wholly downwind, and admits steady states that are false.
    bool level_far_fields(Index cell) {
        const auto across = mesh_.across[cell];
        const std::size_t before = walk_.members().size();
        for (int face = 0; face < count_of(across); ++face) {
            if (across[face].has_boundary() &&
                std::ranges::count(ends_.level, static_cast<Index>(across[face].boundary)) > 0)
                walk_.add_ghost(face);
        }
        return walk_.members().size() > before;
    }

    [[nodiscard]] bool must_be_linear(Index cell) const {
        return std::ranges::any_of(mesh_.across[cell], [&](const Across& beyond) {
            return beyond.has_boundary() && std::ranges::count(ends_.linear, static_cast<Index>(beyond.boundary)) > 0;
        });
    }

    // Returns whether any was straightened.
    bool take_offsets(bool may_straighten) {
        constexpr double least_ratio = 3;
        offsets_.clear();
        for (const auto& visit : walk_.members()) offsets_.push_back(visit.offset);
        weights_.resize(offsets_.size());
        if (!may_straighten || offsets_.empty()) return false;
        const auto [shortest, longest] = std::ranges::minmax(offsets_, {}, [](Vec3 v) { return dot(v, v); });
        if (least_ratio * norm(shortest) >= norm(longest)) return false;
        to_faces_.clear();
        for (const auto& visit : walk_.members()) to_faces_.push_back(walk_.to_face(visit.face));
        straighten_offsets(mesh_.dimension, offsets_, to_faces_, walk_.corners());
        return !std::ranges::equal(offsets_, walk_.members(), {}, {}, &StencilWalk::Visit::offset);
    }

    void append_members(std::span<const StencilWalk::Visit> visits, std::span<const Vec3> weights,
                        Stencils::Batch& batch) const {
        for (std::size_t i = 0; i < visits.size(); ++i) {
            const auto [x, y, z] = weights[i];
            batch.members.values.push_back({visits[i].cell,
                                            table_.without_translations(visits[i].path),
                                            {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}});
        }
        batch.members.end_row();
    }

    void append_linear_faces(Index cell, Ragged<float>& face_weights) {
        to_faces_.clear();
        for (int face = 0; face < count_of(mesh_.across[cell]); ++face) to_faces_.push_back(walk_.to_face(face));
        for (const Vec3& weight : weights_) {
            for (const Vec3& offset : to_faces_) face_weights.values.push_back(static_cast<float>(dot(weight, offset)));
        }
        face_weights.end_row();
    }

    const RankMesh& mesh_;
    const TransformTable& table_;
    const StencilEnds& ends_;
    StencilWalk walk_;
    std::optional<QuadraticStencil> quadratic_;
    std::vector<Vec3> offsets_, weights_, to_faces_;
};

}  // namespace

Stencils::Stencils(const RankMesh& mesh, std::span<const MirrorPlane> mirrors, const StencilEnds& ends,
                   bool is_quadratic)
    : table_(mesh, mirrors), batches_((mesh.first_layer_end + batch - 1) / batch) {
    std::vector<Spread> spreads(is_quadratic ? mesh.shapes.size() : 0);
#pragma omp parallel
    {
#pragma omp for
        for (Index cell = 0; cell < count_of(spreads); ++cell) spreads[cell] = mesh.spread(cell);
        StencilMaker maker(mesh, table_, ends, spreads);
        const Batch empty;
        Batch scratch;
#pragma omp for schedule(dynamic)
        for (Index i = 0; i < count_of(batches_); ++i) {
            scratch = empty;  // keeps its memory
            const Index end = std::min((i + 1) * batch, mesh.first_layer_end);
            for (Index cell = i * batch; cell < end; ++cell) maker.append_stencil(cell, scratch);
            batches_[i] = scratch;
        }
    }
}

}  // namespace bora
