#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mesh_io/mirror_planes.hpp"
#include "partition/rank_mesh.hpp"

namespace bora {

// Up to three numbers in a TransformTable, as digits with the outermost lowest. 0 is the identity.
using Path = std::uint32_t;

// The identity, then one transform for each mirror, then one for each periodic boundary.
class TransformTable {
public:
    TransformTable(const RankMesh& mesh, std::span<const MirrorPlane> mirrors);

    // The path that goes on through a boundary face; none unless that is a mirror or periodic.
    [[nodiscard]] std::optional<Path> beyond(Path path, const RankMesh& mesh, Index cell, int face) const;

    [[nodiscard]] Vec3 moved(Path path, Vec3 point) const;
    [[nodiscard]] Turn turn(Path path) const;
    [[nodiscard]] bool is_mirrored(Path path) const;

    // A translated cell has the same values as the cell itself, so it needs no image.
    [[nodiscard]] Path without_translations(Path path) const;

private:
    static constexpr Path base = 1024;

    std::vector<MirrorPlane> mirrors_;
    std::vector<Transform> transforms_{Transform{}};
    std::vector<std::vector<Path>> of_boundary_;
};

// Finds the cells around one cell, a layer at a time, by stepping across faces. Beyond a mirror lies the cell's image.
class StencilWalk {
public:
    struct Visit {
        Index cell;
        Path path = 0;
        int face = 0;  // of the cell before it
        Vec3 offset;   // from the first cell's centre
        int ways = 1;  // the number of cells from which it was reached
    };

    StencilWalk(const RankMesh& mesh, const TransformTable& table) : mesh_(mesh), table_(table) {}

    void start(Index cell);
    void add_layer();

    // Adds the cell itself as if it lay beyond one of its faces, which levels the fit there.
    void add_ghost(int face);

    [[nodiscard]] Index cell() const { return visits_[0].cell; }
    [[nodiscard]] std::span<const Visit> members() const { return std::span(visits_).subspan(1); }
    [[nodiscard]] std::span<const Vec3> corners() const { return corners_; }  // relative to the centre
    [[nodiscard]] Vec3 to_face(int face) const { return face_geometry(mesh_.face(cell(), face)).center - center_; }

private:
    void visit(Index cell, Path path, int face);

    const RankMesh& mesh_;
    const TransformTable& table_;
    Vec3 center_;
    std::vector<Visit> visits_;  // the cell itself first
    std::size_t layer_start_ = 0;
    std::vector<Vec3> corners_;
};

}  // namespace bora
