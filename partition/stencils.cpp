#include "partition/stencils.hpp"

#include <algorithm>

#include "partition/least_squares.hpp"

namespace bora {
namespace {

// On cells with triangles, face neighbours alone give an unstable scheme (Haider, Croisille & Courbet 2009).
bool needs_two_layers(Shape shape) {
    return shape == Shape::triangle || shape == Shape::tetrahedron || shape == Shape::pyramid || shape == Shape::prism;
}

// The identity, then one transform for each mirror, then one for each periodic boundary.
struct TransformTable {
    std::vector<Transform> transforms{Transform{}};
    std::vector<std::vector<std::uint16_t>> of_boundary;

    TransformTable(const RankMesh& mesh, std::span<const MirrorPlane> mirrors) : of_boundary(mesh.boundaries.size()) {
        for (const MirrorPlane& mirror : mirrors) add(mirror.boundary, mirror.reflection());
        for (Index boundary = 0; boundary < count_of(mesh.boundaries); ++boundary) {
            if (const auto& periodic = mesh.boundaries[boundary].periodic) add(boundary, periodic->from_partner);
        }
    }

    void add(Index boundary, const Transform& transform) {
        of_boundary[boundary].push_back(static_cast<std::uint16_t>(transforms.size()));
        transforms.push_back(transform);
    }
};

// Collects one stencil at a time by stepping across faces. Beyond a mirror lies the cell's own image.
class StencilWalk {
public:
    StencilWalk(const RankMesh& mesh, std::span<const MirrorPlane> mirrors, std::span<const Index> far_fields,
                const TransformTable& table)
        : mesh_(mesh), mirrors_(mirrors), far_fields_(far_fields), table_(table) {}

    void append_stencil(Index cell, Ragged<StencilMember>& stencils) {
        center_ = mesh_.geometry[cell].center;
        visits_.assign(1, {cell, {}});
        offsets_.assign(1, {});
        corners_.clear();
        for (const Index node : mesh_.elements.nodes[cell]) corners_.push_back(mesh_.elements.points[node] - center_);

        visit_neighbours(visits_[0]);
        visit_far_fields(cell);
        if (needs_two_layers(mesh_.shapes[cell]) || !fit_to_face_neighbours()) {
            const std::size_t first_layer_end = visits_.size();
            for (std::size_t i = 1; i < first_layer_end; ++i) visit_neighbours(visits_[i]);
            weights_.resize(offsets_.size() - 1);
            fit_gradient(mesh_.dimension, std::span(offsets_).subspan(1), corners_, weights_);
        }
        for (std::size_t i = 1; i < visits_.size(); ++i) {
            const auto [x, y, z] = weights_[i - 1];
            stencils.values.push_back({visits_[i].cell,
                                       turns_on(visits_[i].path),
                                       {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}});
        }
        stencils.end_row();
    }

private:
    using Path = std::array<std::uint16_t, 2>;  // the transforms passed on the way, outer first
    struct Visit {
        Index cell;
        Path path;
        int face = 0;  // of the cell before it
    };

    void visit_neighbours(const Visit from) {
        const auto across = mesh_.across[from.cell];
        for (int face = 0; face < count_of(across); ++face) {
            const auto other = static_cast<Index>(across[face].cell);
            if (!across[face].has_boundary()) {
                visit({other, from.path, face});
            } else if (const std::uint16_t transform = transform_at(from.cell, face); transform != 0) {
                visit({other < 0 ? from.cell : other,
                       from.path[0] == 0 ? Path{transform, 0} : Path{from.path[0], transform}, face});
            }
        }
    }

    // Where the stream enters, a one-sided stencil lies wholly downwind, and admits steady states that are false.
    void visit_far_fields(Index cell) {
        const auto across = mesh_.across[cell];
        for (int face = 0; face < count_of(across); ++face) {
            if (std::ranges::count(far_fields_, static_cast<Index>(across[face].boundary)) == 0) continue;
            visits_.push_back({cell, {}, face});
            offsets_.push_back(2 * (face_geometry(mesh_.face(cell, face)).center - center_));
        }
    }

    [[nodiscard]] std::uint16_t transform_at(Index cell, int face) const {
        const auto& choices = table_.of_boundary[mesh_.across[cell][face].boundary];
        if (choices.size() < 2) return choices.empty() ? 0 : choices[0];
        const Polygon corners = mesh_.face(cell, face);
        return std::ranges::min(choices, {},
                                [&](std::uint16_t choice) { return mirrors_[choice - 1].misfit(corners); });
    }

    void visit(const Visit& next) {
        Vec3 position = mesh_.geometry[next.cell].center;
        if (next.path[0] != 0) position = table_.transforms[next.path[0]](table_.transforms[next.path[1]](position));
        const Vec3 offset = position - center_;
        const double same_place = 1e-4 * norm(corners_[0]);
        for (std::size_t i = 0; i < visits_.size(); ++i) {
            if (visits_[i].cell != next.cell) continue;
            if (visits_[i].path == next.path) return;
            if (norm(offsets_[i] - offset) < same_place && is_mirrored(visits_[i]) == is_mirrored(next)) return;
        }
        visits_.push_back(next);
        offsets_.push_back(offset);
    }

    [[nodiscard]] bool is_mirrored(const Visit& visit) const {
        const auto is_mirror = [&](std::uint16_t transform) { return transform != 0 && transform <= mirrors_.size(); };
        return is_mirror(visit.path[0]) != is_mirror(visit.path[1]);
    }

    // A translated cell has the same values as the cell itself, so it needs no image.
    [[nodiscard]] Path turns_on(const Path& path) const {
        if (path[0] == 0) return path;
        const std::uint16_t inner = table_.transforms[path[1]].turns() ? path[1] : 0;
        return table_.transforms[path[0]].turns() ? Path{path[0], inner} : Path{inner, 0};
    }

    [[nodiscard]] bool is_stretched() const {
        constexpr double least_ratio = 3;
        const auto [shortest, longest] =
            std::ranges::minmax(std::span(offsets_).subspan(1), {}, [](Vec3 v) { return dot(v, v); });
        return least_ratio * norm(shortest) < norm(longest);
    }

    bool fit_to_face_neighbours() {
        std::vector<Vec3>& offsets = straightened_;
        offsets.assign(offsets_.begin() + 1, offsets_.end());
        weights_.resize(offsets.size());
        if (!offsets.empty() && is_stretched()) {
            to_faces_.clear();
            for (const Visit& visit : std::span(visits_).subspan(1)) {
                to_faces_.push_back(face_geometry(mesh_.face(visits_[0].cell, visit.face)).center - center_);
            }
            straighten_offsets(mesh_.dimension, offsets, to_faces_, corners_);
        }
        return fit_gradient(mesh_.dimension, offsets, corners_, weights_);
    }

    const RankMesh& mesh_;
    std::span<const MirrorPlane> mirrors_;
    std::span<const Index> far_fields_;
    const TransformTable& table_;
    Vec3 center_;
    std::vector<Visit> visits_;  // the cell itself first
    std::vector<Vec3> offsets_, corners_, weights_, straightened_, to_faces_;
};

}  // namespace

Stencils::Stencils(const RankMesh& mesh, std::span<const MirrorPlane> mirrors, std::span<const Index> far_fields)
    : batches_((mesh.first_layer_end + batch - 1) / batch) {
    const TransformTable table(mesh, mirrors);
    transforms_ = table.transforms;
#pragma omp parallel
    {
        StencilWalk walk(mesh, mirrors, far_fields, table);
        Ragged<StencilMember> scratch;
#pragma omp for schedule(dynamic)
        for (Index i = 0; i < count_of(batches_); ++i) {
            scratch.starts.resize(1);
            scratch.values.clear();
            const Index end = std::min((i + 1) * batch, mesh.first_layer_end);
            for (Index cell = i * batch; cell < end; ++cell) walk.append_stencil(cell, scratch);
            batches_[i] = scratch;
        }
    }
}

}  // namespace bora
