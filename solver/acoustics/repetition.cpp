#include "solver/acoustics/repetition.hpp"

#include "mesh_io/mirror_planes.hpp"
#include "solver/case/acoustics.hpp"

namespace bora {
namespace {

constexpr double match_tolerance = 1e-3;
constexpr std::size_t most_turns = 720;
constexpr double most_copies = 4096;

bool have_one_turn(const Transform& a, const Transform& b) {
    return std::ranges::equal(a.turn.rows, b.turn.rows, [](Vec3 u, Vec3 v) { return norm(u - v) < match_tolerance; });
}

// All products of the generators. They have a fixed point, so the turn tells them apart.
std::vector<Transform> group_of(const std::vector<Transform>& generators, const std::string& origin) {
    std::vector<Transform> group(1);
    for (std::size_t i = 0; i < group.size(); ++i) {
        for (const Transform& generator : generators) {
            const Transform product{generator.turn.after(group[i].turn), generator(group[i].shift)};
            if (std::ranges::none_of(group, [&](const Transform& known) { return have_one_turn(known, product); }))
                group.push_back(product);
        }
        if (group.size() > most_turns)
            throw InputError("{}: the mesh's sector or mirrors do not fill a circle a whole number of times", origin);
    }
    return group;
}

std::vector<MirrorPlane> planes_of(const Communicator& world, const Mesh& mesh, const Case& settings, Index boundary) {
    if (settings.boundaries[boundary].type == BoundaryType::symmetry) return find_mirror_planes(world, mesh, boundary);
    if (const auto plane = find_only_plane(world, mesh, boundary)) return {*plane};
    throw InputError("acoustics.mirrors: '{}' does not lie in one plane", mesh.boundaries[boundary].name);
}

}  // namespace

Repetition find_repetition(const Communicator& world, const Mesh& mesh, const Case& settings) {
    const NoiseSurface& surface = *settings.acoustics->surface;
    Repetition repetition{.continues = std::vector<bool>(mesh.boundaries.size())};
    std::vector<Transform> generators;
    std::vector<Vec3> periods;
    std::vector<Index> shifted;
    for (Index boundary = 0; boundary < count_of(mesh.boundaries); ++boundary) {
        const auto& periodic = mesh.boundaries[boundary].periodic;
        if (periodic && periodic->from_partner.turns()) {
            generators.push_back(periodic->from_partner);
            repetition.continues[boundary] = true;
        } else if (periodic && mesh.dimension == 3) {
            shifted.push_back(boundary);
            if (boundary < periodic->partner) periods.push_back(periodic->from_partner.shift);
        }
    }
    if (periods.size() > 1) periods.clear();  // a lattice has no span, so a surface in it must be closed by itself
    for (const Index boundary : shifted) repetition.continues[boundary] = !periods.empty();

    std::vector<MirrorPlane> planes;
    for (const Index boundary : surface.mirrors) {
        repetition.continues[boundary] = true;
        for (const MirrorPlane& plane : planes_of(world, mesh, settings, boundary)) {
            const auto twin = std::ranges::find_if(planes, [&](const MirrorPlane& other) {
                return norm(cross(plane.normal, other.normal)) < match_tolerance;
            });
            const Vec3 gap = twin == planes.end() ? Vec3{} : plane.point - twin->point;
            if (twin == planes.end()) {
                planes.push_back(plane);
            } else if (std::abs(dot(gap, plane.normal)) >
                       match_tolerance * norm(gap)) {  // they bound a piece of a span
                periods.push_back(dot(gap, plane.normal) * plane.normal);
                planes.erase(twin);
            }
        }
    }
    if (count_of(periods) > mesh.dimension - 2) {
        throw InputError(
            "{}: the mirrors face each other, so the sound has no far field; list fewer in acoustics.mirrors",
            surface.origin);
    }
    repetition.period = mesh.dimension == 2 ? Vec3{0, 0, 1} : periods.empty() ? Vec3{} : periods[0];
    if (surface.span && repetition.period == Vec3{})
        throw InputError("acoustics.span: has no effect, since the mesh is neither 2D nor periodic in one direction");

    for (const MirrorPlane& plane : planes) generators.push_back(plane.reflection());
    const Vec3 stream = settings.freestream->velocity;
    for (const Transform& generator : generators) {
        if (norm(generator.turn(stream) - stream) > match_tolerance * norm(stream))
            throw InputError("{}: the free stream must run along every mirror, and along a sector's axis",
                             surface.origin);
    }
    repetition.images = group_of(generators, surface.origin);
    return repetition;
}

void repeat(Scene& scene, const Repetition& repetition, const Case& settings, double strip_width) {
    scene.images = repetition.images;
    const double period = norm(repetition.period);
    if (period == 0) return;
    const std::optional<double> span = settings.acoustics->surface->span;
    if (!span) {
        scene.numbers.endless_axis = unit(repetition.period);
        scene.numbers.scale = 1 / period;
        return;
    }
    const bool is_2d = scene.numbers.dimension == 2;
    const double copies = std::max(1.0, std::round(*span / (is_2d ? strip_width : period)));
    if (copies > most_copies) {
        throw InputError(
            "acoustics.span: takes {} copies of the surface, and the limit is {}; leave it out for an endless span{}",
            copies, most_copies, is_2d ? ", or raise acoustics.interval" : "");
    }
    scene.numbers.scale = *span / (copies * period);
    scene.images.clear();
    for (int copy = 0; copy < copies; ++copy) {
        const Vec3 shift = (copy - (copies - 1) / 2) * (is_2d ? *span / copies : 1) * repetition.period;
        for (const Transform& image : repetition.images) scene.images.push_back({image.turn, image.shift + shift});
    }
}

}  // namespace bora
