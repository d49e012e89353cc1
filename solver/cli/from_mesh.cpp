// The commands that make a file from a mesh: init and convert.
#include <fmt/ranges.h>

#include "mesh_io/cgns_writer.hpp"
#include "mesh_io/formats/mesh_path.hpp"
#include "solver/case/toml_text.hpp"
#include "solver/cli/commands.hpp"
#include "solver/cli/guesses.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;
using Type = Guess::Type;

constexpr std::array type_names{"wall", "slip", "symmetry", "farfield", "inlet", "outlet", "periodic"};
constexpr std::array cgns_names{"BCWall",   "BCWallInviscid", "BCSymmetryPlane", "BCFarfield",
                                "BCInflow", "BCOutflow",      "UserDefined"};

void require_free(const Communicator& world, const fs::path& path, bool may_replace) {
    std::error_code ignored;
    if (!may_replace && fs::exists(path, ignored)) {
        throw InputError("{} exists: name another file, or add --force to replace it", path.string());
    }
    if (!fs::is_directory(fs::absolute(path).parent_path(), ignored)) {
        throw InputError("{}: its folder does not exist", path.string());
    }
    world.agree();
}

std::string in_quotes(const std::string& text) { return to_inline_toml(to_value(text)); }

// The walls taken together.
struct Body {
    double length = 0, planform = 0, depth = 0;
    int lift_axis;

    explicit Body(const SurveyedMesh& survey) : lift_axis(survey.mesh.dimension - 1) {
        std::vector<MeshQuality::Boundary> walls;
        const Type solid =
            std::ranges::count(survey.boundaries, Type::wall, &Guess::type) > 0 ? Type::wall : Type::slip;
        for (std::size_t i = 0; i < survey.boundaries.size(); ++i) {
            const Type type = survey.boundaries[i].type;
            const MeshQuality::Boundary& patch = survey.quality.boundaries[i];
            if (type == solid) walls.push_back(patch);
            if ((type == Type::symmetry || type == Type::periodic) && patch.shadow.z > 0.99 * patch.area) lift_axis = 1;
        }
        Vec3 shadow, normal;
        double area = 0;
        for (const MeshQuality::Boundary& wall : walls) {
            for (const MeshQuality::Boundary& other : walls) length = std::max(length, wall.upper.x - other.lower.x);
            shadow += wall.shadow;
            normal += wall.normal;
            area += wall.area;
            depth += wall.area * wall.mean_depth;
        }
        planform = (shadow[lift_axis] + std::abs(normal[lift_axis])) / 2;
        depth /= area * length;
    }

    // The highest round Reynolds number whose viscous sublayer the cells resolve, or 0.
    [[nodiscard]] double reynolds() const {
        for (const double number : {1e7, 5e6, 2e6, 1e6, 5e5, 2e5, 1e5}) {
            if (flat_plate_y_plus(depth, number, true) <= 1) return number;
        }
        return 0;
    }
};

std::string line(const std::string& setting, std::string_view comment) {
    return fmt::format("{:<32}# {}\n", setting + ' ', comment);
}

std::string mesh_section(const SurveyedMesh& survey, const fs::path& path) {
    std::vector<std::string> pairs;
    for (Index i = 0; i < count_of(survey.boundaries); ++i) {
        if (const Index other = survey.boundaries[i].partner; other > i) {
            pairs.push_back(fmt::format("[{}, {}]", in_quotes(survey.mesh.boundaries[i].name),
                                        in_quotes(survey.mesh.boundaries[other].name)));
        }
    }
    return "[mesh]\n" +
           line("file = " + in_quotes(path.string()),
                fmt::format("{} cells in {}D", survey.mesh.cells.total(), survey.mesh.dimension)) +
           line("# scale = 0.001", "if it is in millimetres; then scale [reference] too") +
           (pairs.empty() ? "" : fmt::format("periodic = [{}]\n", fmt::join(pairs, ", ")));
}

std::string case_text(const SurveyedMesh& survey, const fs::path& mesh_path) {
    const Body body(survey);
    const double reynolds = body.reynolds();
    std::string text = "# A first guess. Check the free stream and each boundary; docs/case.md lists every key.\n\n" +
                       mesh_section(survey, mesh_path) + "\n[flow]\n";
    if (reynolds > 0) {
        text += "equations = \"navier-stokes\"\n" +
                line("turbulence = \"sa\"", R"(the cells at the walls are thin enough; or "sst", "none")");
    } else {
        text += line("equations = \"euler\"", R"(with "navier-stokes", give reynolds, and make "slip" "wall")");
    }
    text += "\n[freestream]\nmach = 0.3\n" + line("angle_of_attack = 0", "degrees");
    if (reynolds > 0)
        text += line(fmt::format("reynolds = {:.0e}", reynolds), "per reference length; y+ stays near 1 up to here");
    if (body.length > 0 && body.planform > 0) {
        text += "\n[reference]\n" + line(fmt::format("length = {:.4g}", body.length), "the walls' extent along x") +
                line(fmt::format("area = {:.4g}", body.planform), "their planform");
        if (body.lift_axis != survey.mesh.dimension - 1) text += "lift_axis = \"y\"\n";
    }
    text += "\n";
    text += line("[boundary]", "wall, slip, symmetry, farfield, inlet or outlet");
    for (std::size_t i = 0; i < survey.boundaries.size(); ++i) {
        const auto [type, reason, partner] = survey.boundaries[i];
        if (type == Type::periodic) continue;
        const char* name = type_names[static_cast<int>(type == Type::wall && reynolds == 0 ? Type::slip : type)];
        text += line(fmt::format("{}.type = \"{}\"", dotted("", survey.mesh.boundaries[i].name), name), reason);
    }
    return text + "\n[time]\n" + line("mode = \"steady\"", R"(or "explicit" or "implicit", with end = SECONDS)");
}

// Without endings such as .lb8.ugrid.gz; for a polyMesh, its case's.
fs::path name_after(const fs::path& mesh) {
    fs::path path = fs::weakly_canonical(fs::absolute(mesh));
    while (path.has_relative_path() && (path.filename() == "polyMesh" || path.filename() == "constant"))
        path = path.parent_path();
    const fs::path name = unpacked_name(path.filename());
    return (name.extension() == ".ugrid" ? name.stem().stem() : name.stem()).string() + ".toml";
}

}  // namespace

void init_case(const Communicator& world, const FileOptions& options) {
    const fs::path path = options.output.empty() ? name_after(options.input) : options.output;
    if (path.extension() != ".toml") throw InputError("{}: a case's name must end in .toml", path.string());
    require_free(world, path, options.may_replace);
    const SurveyedMesh survey = survey_mesh(world, options.input);
    if (!world.is_root()) return;
    const fs::path mesh_path = options.input.is_absolute() ? options.input
                                                           : fs::proximate(fs::absolute(options.input).parent_path(),
                                                                           fs::absolute(path).parent_path()) /
                                                                 options.input.filename();
    const std::string text = case_text(survey, mesh_path.lexically_normal());
    write_atomically(path, text);
    fmt::print("{}\nWrote {}. Edit it, and give it to \"bora check\" and \"bora run\".\n", text, path.string());
}

void convert_mesh(const Communicator& world, const FileOptions& options) {
    const std::string extension = lower_case(options.output.extension());
    if (extension != ".cgns" && extension != ".vtu") {
        throw InputError("{}: the name must end in .cgns or .vtu", options.output.string());
    }
    require_free(world, options.output, options.may_replace);
    const SurveyedMesh survey = survey_mesh(world, options.input);
    const Mesh& mesh = survey.mesh;
    if (extension == ".vtu") {
        write_vtu(world, options.output, {mesh.points, mesh.cell_nodes, mesh.dimension}, {});
    } else {
        std::vector<std::string> conditions;
        for (const Guess& guess : survey.boundaries)
            conditions.emplace_back(guess.reason == stated_reason ? cgns_names[static_cast<int>(guess.type)]
                                                                  : "UserDefined");
        write_cgns(world, options.output, mesh, conditions, {});
    }
    if (world.is_root())
        fmt::print("Wrote {}: {} cells in {}D\n", options.output.string(), mesh.cells.total(), mesh.dimension);
}

}  // namespace bora
