#include "solver/cli/guesses.hpp"

#include <cctype>
#include <optional>

#include "mesh_io/formats/mesh_path.hpp"
#include "mesh_io/mirror_planes.hpp"

namespace bora {
namespace {

using Type = Guess::Type;
using Patch = MeshQuality::Boundary;

constexpr std::string_view outer_reason = "it lies on the outside";

// The first that occurs decides. A blank stands for the end of a word.
constexpr std::array<std::pair<std::string_view, Type>, 31> telling_words{{{"periodic", Type::periodic},
                                                                           {"cyclic", Type::periodic},
                                                                           {" shadow ", Type::periodic},
                                                                           {"sym", Type::symmetry},
                                                                           {" empty ", Type::symmetry},
                                                                           {"frontandback", Type::symmetry},
                                                                           {"inviscid", Type::slip},
                                                                           {"noslip", Type::wall},
                                                                           {" no slip", Type::wall},
                                                                           {"slip", Type::slip},
                                                                           {" axis ", Type::slip},
                                                                           {"wall", Type::wall},
                                                                           {" far", Type::farfield},
                                                                           {"farfield", Type::farfield},
                                                                           {"freestream", Type::farfield},
                                                                           {"free stream", Type::farfield},
                                                                           {"infinity", Type::farfield},
                                                                           {"inlet", Type::inlet},
                                                                           {"inflow", Type::inlet},
                                                                           {" in ", Type::inlet},
                                                                           {"outlet", Type::outlet},
                                                                           {"outflow", Type::outlet},
                                                                           {" out ", Type::outlet},
                                                                           {"exit", Type::outlet},
                                                                           {"extrapolate", Type::outlet},
                                                                           {"foil", Type::wall},
                                                                           {"wing", Type::wall},
                                                                           {"body", Type::wall},
                                                                           {"blade", Type::wall},
                                                                           {"plate", Type::wall},
                                                                           {"bump", Type::wall}}};

std::optional<Type> told_by(const std::string& name) {
    std::string words = ' ' + lower_case(name) + ' ';
    std::ranges::replace_if(
        words, [](unsigned char letter) { return std::isalpha(letter) == 0; }, ' ');
    if (words.find("wall") != std::string::npos && words.find("shadow") != std::string::npos) return Type::wall;
    for (const auto& [word, type] : telling_words) {
        if (words.find(word) != std::string::npos) return type;
    }
    return {};
}

Guess told_by_place(const Patch& patch, const SurveyedMesh& survey) {
    int inner_axes = 0;
    for (int axis = 0; axis < survey.mesh.dimension; ++axis) {
        const auto& all = survey.quality.boundaries;
        const double lowest = std::ranges::min(all, {}, [&](const Patch& it) { return it.lower[axis]; }).lower[axis];
        const double highest = std::ranges::max(all, {}, [&](const Patch& it) { return it.upper[axis]; }).upper[axis];
        const double margin = 1e-6 * (highest - lowest);
        if (patch.shadow[axis] > (1 - 1e-6) * patch.area) {
            if (std::abs(2 * patch.mean_depth - (highest - lowest)) < 1e3 * margin)
                return {Type::symmetry, "it is a side of a mesh one cell thick"};
            continue;
        }
        if (patch.lower[axis] > lowest + margin && patch.upper[axis] < highest - margin) ++inner_axes;
    }
    return inner_axes > 0 ? Guess{Type::wall, "it lies within the others"} : Guess{Type::farfield, outer_reason};
}

// Many meshers write BCWall for every CGNS boundary, so that word yields to a name.
Guess guess(const std::string& name, const std::string& kind, const Patch& patch, const SurveyedMesh& survey) {
    const auto stated = kind == "wedge" ? Type::symmetry : told_by(kind);
    const auto named = told_by(name);
    if (stated && !(named && kind == "BCWall")) return {*stated, stated_reason};
    return named ? Guess{*named, "by its name"} : told_by_place(patch, survey);
}

// Other codes let a symmetry condition stand for a slip wall. Every rank comes to the same answer.
bool is_curved(const Communicator& world, const Mesh& mesh, Index boundary) {
    try {
        return find_mirror_planes(world, mesh, boundary).empty();
    } catch (const InputError&) {
        return true;
    }
}

void close_duct(std::vector<Guess>& guesses) {
    const auto has = [&](Type type) {
        return std::ranges::any_of(guesses,
                                   [&](const Guess& it) { return it.type == type && it.reason != outer_reason; });
    };
    if (has(Type::farfield) || !(has(Type::inlet) || has(Type::outlet))) return;
    for (Guess& it : guesses) {
        if (it.reason == outer_reason) it = {Type::slip, "it seems to be a side of a duct"};
    }
}

// Among those of the same size, the partner is the one that faces most nearly the other way.
void pair_periodic(std::vector<Guess>& guesses, const std::vector<Patch>& patches) {
    const auto is_single = [&](Index i) { return guesses[i].type == Type::periodic && guesses[i].partner < 0; };
    for (Index first = 0; first < count_of(guesses); ++first) {
        if (!is_single(first)) continue;
        const Patch& patch = patches[first];
        const auto facing = [&](Index i) { return dot(patches[i].normal, patch.normal); };
        Index& partner = guesses[first].partner;
        for (Index other = first + 1; other < count_of(guesses); ++other) {
            const bool is_alike =
                patches[other].faces == patch.faces && std::abs(patches[other].area / patch.area - 1) < 1e-3;
            if (is_single(other) && is_alike && (partner < 0 || facing(other) < facing(partner))) partner = other;
        }
        if (partner >= 0) {
            guesses[partner].partner = first;
        } else {
            guesses[first] = {Type::slip, "it seems periodic, but no other boundary is like it"};
        }
    }
}

}  // namespace

SurveyedMesh survey_mesh(const Communicator& world, const std::filesystem::path& path) {
    MeshFile file = read_mesh(world, path);
    auto kinds = file.boundary_kinds;
    SurveyedMesh survey{assemble_mesh(world, std::move(file))};
    const Mesh& mesh = survey.mesh;
    survey.quality =
        measure_quality(world, gather_rank_mesh(world, mesh, std::vector(mesh.shapes.size(), world.rank())));
    for (Index i = 0; i < count_of(mesh.boundaries); ++i) {
        const std::string& name = mesh.boundaries[i].name;
        Guess& found = survey.boundaries.emplace_back(guess(name, kinds[name], survey.quality.boundaries[i], survey));
        if (found.type == Type::symmetry && is_curved(world, mesh, i))
            found = {Type::slip, "it is too curved for a plane of symmetry"};
    }
    close_duct(survey.boundaries);
    pair_periodic(survey.boundaries, survey.quality.boundaries);
    return survey;
}

// The friction is Blasius's, or that of the one-seventh power law.
double flat_plate_y_plus(double depth, double reynolds, bool is_turbulent) {
    const double friction = is_turbulent ? 0.027 * std::pow(reynolds, -1.0 / 7) : 0.664 / std::sqrt(reynolds);
    return depth * reynolds * std::sqrt(friction / 2);
}

}  // namespace bora
