#include "partition/stencil_walk.hpp"

#include <algorithm>
#include <utility>

namespace bora {

TransformTable::TransformTable(const RankMesh& mesh, std::span<const MirrorPlane> mirrors)
    : mirrors_(mirrors.begin(), mirrors.end()), of_boundary_(mesh.boundaries.size()) {
    const auto add = [&](Index boundary, const Transform& transform) {
        of_boundary_[boundary].push_back(static_cast<Path>(transforms_.size()));
        transforms_.push_back(transform);
    };
    for (const MirrorPlane& mirror : mirrors) add(mirror.boundary, mirror.reflection());
    for (Index boundary = 0; boundary < count_of(mesh.boundaries); ++boundary) {
        if (const auto& periodic = mesh.boundaries[boundary].periodic) add(boundary, periodic->from_partner);
    }
    if (transforms_.size() > base)
        throw InputError("the mesh has more than {} symmetry planes and periodic boundaries", base - 1);
}

std::optional<Path> TransformTable::beyond(Path path, const RankMesh& mesh, Index cell, int face) const {
    const std::vector<Path>& choices = of_boundary_[mesh.across[cell][face].boundary];
    if (choices.empty()) return std::nullopt;
    Path digit = choices[0];
    if (choices.size() > 1) {
        const Polygon corners = mesh.face(cell, face);
        digit = std::ranges::min(choices, {}, [&](Path choice) { return mirrors_[choice - 1].misfit(corners); });
    }
    for (Path rest = path; rest != 0; rest /= base) digit *= base;
    return path + digit;
}

Vec3 TransformTable::moved(Path path, Vec3 point) const {
    return path == 0 ? point : transforms_[path % base](moved(path / base, point));
}

Turn TransformTable::turn(Path path) const {
    return path == 0 ? Turn{} : transforms_[path % base].turn.after(turn(path / base));
}

bool TransformTable::is_mirrored(Path path) const {
    return path != 0 && (path % base <= mirrors_.size()) != is_mirrored(path / base);
}

Path TransformTable::without_translations(Path path) const {
    if (path == 0) return 0;
    const Path inner = without_translations(path / base);
    return transforms_[path % base].turns() ? inner * base + path % base : inner;
}

void StencilWalk::start(Index cell) {
    center_ = mesh_.geometry[cell].center;
    visits_.assign(1, {cell});
    layer_start_ = 0;
    corners_.clear();
    for (const Index node : mesh_.elements.nodes[cell]) corners_.push_back(mesh_.elements.points[node] - center_);
}

void StencilWalk::add_layer() {
    const std::size_t end = visits_.size();
    for (std::size_t i = std::exchange(layer_start_, end); i < end; ++i) {
        const Visit from = visits_[i];
        const auto across = mesh_.across[from.cell];
        for (int face = 0; face < count_of(across); ++face) {
            const auto other = static_cast<Index>(across[face].cell);
            if (!across[face].has_boundary()) {
                visit(other, from.path, face);
            } else if (const auto path = table_.beyond(from.path, mesh_, from.cell, face)) {
                visit(other < 0 ? from.cell : other, *path, face);
            }
        }
    }
}

void StencilWalk::add_ghost(int face) { visits_.push_back({cell(), 0, face, 2 * to_face(face)}); }

void StencilWalk::visit(Index cell, Path path, int face) {
    const Vec3 center = mesh_.geometry[cell].center;
    const Vec3 offset = (path == 0 ? center : table_.moved(path, center)) - center_;
    for (Visit& earlier : visits_) {
        if (earlier.cell != cell) continue;
        if (earlier.path == path || (norm(earlier.offset - offset) < 1e-4 * norm(corners_[0]) &&
                                     table_.is_mirrored(earlier.path) == table_.is_mirrored(path))) {
            ++earlier.ways;
            return;
        }
    }
    visits_.push_back({cell, path, face, offset});
}

}  // namespace bora
