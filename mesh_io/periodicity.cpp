#include "mesh_io/periodicity.hpp"

#include <algorithm>
#include <limits>

#include "mesh_io/face_matching.hpp"
#include "mesh_io/point_matching.hpp"
#include "mesh_io/surface.hpp"
#include "support/suggest.hpp"

namespace bora {
namespace {

constexpr double node_tolerance = 0.02;  // of the shortest edge at the node
constexpr double least_angle = 1e-5;     // radians; below it, normals differ by the noise of a file's digits

struct Pose {
    Vec3 center, normal;
    GlobalIndex faces;
};

Pose pose_of(const Communicator& world, const Surface& surface) {
    std::array<PreciseSum, 7> own;
    for (const Surface::Face& face : surface.faces) {
        const auto& [center, area] = face.geometry;
        for (int axis = 0; axis < 3; ++axis) {
            own[axis] += norm(area) * center[axis];
            own[3 + axis] += area[axis];
        }
        own[6] += norm(area);
    }
    const auto sum = world.sum(own);
    return {Vec3{sum[0], sum[1], sum[2]} / sum[6], unit({sum[3], sum[4], sum[5]}),
            world.sum(GlobalIndex{count_of(surface.faces)})};
}

// The motion that takes one boundary's centre to the other's, and its outward normal to the other's inward one.
Transform motion_between(const Pose& from, const Pose& to) {
    const Vec3 travel = to.center - from.center;
    const Vec3 swing = -to.normal - from.normal;
    if (!(norm(swing) > least_angle)) return {{}, travel};

    const Vec3 axis = unit(cross(travel, swing));  // a rotation moves nothing along its axis
    const Vec3 before = cross(axis, from.normal);
    const Vec3 after = cross(axis, -to.normal);
    const double angle = std::atan2(dot(cross(before, after), axis), dot(before, after));
    const Turn turn = Turn::of([&](Vec3 v) {
        const Vec3 along = dot(v, axis) * axis;
        return along + std::cos(angle) * (v - along) + std::sin(angle) * cross(axis, v);
    });
    return {turn, to.center - turn(from.center)};
}

// The surface's nodes, in the order of surface.elements.points.
std::vector<Landmark> landmarks_of(const Surface& surface, const Transform& transform) {
    const auto& [nodes, points] = surface.elements;
    std::vector<Landmark> landmarks(points.size(), {-1, {}, std::numeric_limits<double>::max()});
    for (std::size_t face = 0; face < nodes.size(); ++face) {
        const auto corners = nodes[face];
        for (std::size_t i = 0; i < corners.size(); ++i) {
            Landmark& landmark = landmarks[corners[i]];
            landmark.number = surface.nodes[face][i];
            landmark.position = transform(points[corners[i]]);
            for (const Index other : corners) {
                if (other == corners[i]) continue;
                landmark.reach = std::min(landmark.reach, node_tolerance * norm(points[other] - points[corners[i]]));
            }
        }
    }
    return landmarks;
}

void claim_faces(std::vector<FaceClaim>& claims, const Surface& surface, const std::vector<Landmark>& nodes) {
    for (std::size_t i = 0; i < surface.faces.size(); ++i) {
        Corners<GlobalIndex> corners;
        for (const Index node : surface.elements.nodes[i]) corners.push_back(nodes[node].number);
        const Surface::Face& face = surface.faces[i];
        claims.emplace_back(corners, Across::of(face.cell, face.face, face.boundary));
    }
}

void move_nodes(const Communicator& world, Mesh& mesh, std::vector<Landmark> nodes) {
    const auto holder = [&](const Landmark& node) { return mesh.nodes.rank_of(node.number); };
    for (const Landmark& node : world.send_each(std::move(nodes), holder)) {
        mesh.points[node.number - mesh.nodes.first()] = node.position;
    }
}

Index find_boundary(const Mesh& mesh, const std::string& name) {
    const auto names = mesh.boundary_names();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw InputError("mesh.periodic: {} has no boundary '{}', only {}{}", mesh.name, name, quoted_list(names),
                         did_you_mean(name, names));
    }
    return static_cast<Index>(found - names.begin());
}

}  // namespace

void join_periodic(const Communicator& world, Mesh& mesh, const std::array<std::string, 2>& names) {
    const Index first = find_boundary(mesh, names[0]);
    const Index second = find_boundary(mesh, names[1]);
    const auto mismatch = [&](const std::string& why) {
        return InputError("{}: periodic boundaries '{}' and '{}' do not match: {}", mesh.name, names[0], names[1], why);
    };
    const Surface source = extract_surface(world, mesh, [&](Index boundary) { return boundary == first; });
    const Surface target = extract_surface(world, mesh, [&](Index boundary) { return boundary == second; });
    const Pose from = pose_of(world, source);
    const Pose to = pose_of(world, target);
    if (from.faces != to.faces) throw mismatch(fmt::format("they have {} and {} faces", from.faces, to.faces));
    const Transform motion = motion_between(from, to);
    if (!std::isfinite(norm(motion.shift))) throw mismatch("no translation or rotation takes one to the other");

    const std::vector<Landmark> images = landmarks_of(source, motion);
    std::vector<Landmark> nodes = landmarks_of(target, {});
    const std::vector<Landmark> partners = match_points(world, nodes, images);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (partners[node].number < 0) {
            throw mismatch(fmt::format("the node at {} has no counterpart", to_text(nodes[node].position)));
        }
        nodes[node].position = partners[node].position;
    }

    std::vector<FaceClaim> claims;
    claim_faces(claims, source, images);
    claim_faces(claims, target, partners);
    match_faces(world, mesh, std::move(claims), Across::no_boundary);
    move_nodes(world, mesh, std::move(nodes));
    mesh.boundaries[first].periodic = {second, motion.inverse()};
    mesh.boundaries[second].periodic = {first, motion};
}

}  // namespace bora
