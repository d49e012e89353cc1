// Gmsh scripts: the root rank has the gmsh program mesh them, and keeps the result for the next run.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "mesh_io/formats/geo_fingerprint.hpp"
#include "mesh_io/formats/list.hpp"
#include "support/cache_folder.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr int most_error_lines = 10;

// Lies inside the cache, so that a finished mesh gets its final name in one atomic step.
class WorkFolder {
public:
    explicit WorkFolder(const fs::path& parent) {
        std::string name = parent / "work-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) {
            throw SystemError("cannot write to {}: {}; set XDG_CACHE_HOME to a folder for Gmsh's output",
                              parent.string(), std::strerror(errno));
        }
        path_ = name;
    }
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;
    ~WorkFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] fs::path mesh() const { return path_ / "mesh.msh"; }
    [[nodiscard]] fs::path log() const { return path_ / "gmsh.log"; }

private:
    fs::path path_;
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

// Returns the status as waitpid gives it.
int run_gmsh(const fs::path& script, const WorkFolder& work) {
    std::vector<std::string> arguments{"gmsh", fs::absolute(script), "-3", "-v", "2", "-format", "msh41", "-bin",
                                       "-o",   work.mesh()};
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, work.log().c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, "gmsh", &streams, nullptr, pointers_to(arguments).data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    int status = 0;
    while (error == 0 && waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw SystemError("cannot wait for gmsh: {}", std::strerror(errno));
    }
    constexpr int failed_to_start = 127;  // POSIX lets posix_spawnp report a failure in either way
    if (error != 0 || WEXITSTATUS(status) == failed_to_start) {
        throw SystemError(
            "{}: meshing it needs the gmsh program, which did not start ({}): install Gmsh, or name a .msh file",
            script.string(), error != 0 ? std::strerror(error) : "status 127");
    }
    return status;
}

std::string first_lines(const fs::path& log, std::string_view prefix) {
    std::ifstream file(log);
    std::string lines;
    int count = 0;
    for (std::string line; count < most_error_lines && std::getline(file, line);) {
        if (!line.starts_with(prefix)) continue;
        lines += "\n  " + line;
        ++count;
    }
    return lines;
}

void mesh_script(const fs::path& script, const WorkFolder& work) {
    const int status = run_gmsh(script, work);
    if (const std::string errors = first_lines(work.log(), "Error"); !errors.empty()) {
        throw InputError("{}: Gmsh could not mesh it:{}", script.string(), errors);
    }
    if (status != 0) {
        const std::string cause =
            WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("status {}", WEXITSTATUS(status));
        throw SystemError("{}: gmsh failed ({}){}", script.string(), cause, first_lines(work.log(), ""));
    }
    if (!fs::exists(work.mesh()))
        throw InputError("{}: Gmsh wrote no mesh; does the script call Exit?", script.string());
}

MeshFile read_output(const Communicator& world, const fs::path& script, const fs::path& output) {
    try {
        return read_gmsh(world, MeshPath(output));
    } catch (const InputError& error) {
        throw InputError("{}: in Gmsh's output: {}", script.string(), error.what());
    }
}

}  // namespace

MeshFile read_geo(const Communicator& world, const MeshPath& script) {
    const fs::path& path = script.given();
    if (path != script.plain()) throw InputError("{}: Gmsh reads no compressed script: unpack it", path.string());
    std::optional<WorkFolder> work;
    fs::path output;
    if (world.is_root()) {
        const fs::path cache = cache_folder("meshes");
        const auto fingerprint = geo_fingerprint(path);
        if (fingerprint) output = cache / fmt::format("{:016x}.msh", *fingerprint);
        if (std::error_code ignored; !fs::exists(output, ignored)) {
            mesh_script(path, work.emplace(cache));
            // A script that was edited meanwhile must not be filed under its old fingerprint.
            if (fingerprint && fingerprint == geo_fingerprint(path)) {
                fs::rename(work->mesh(), output);
            } else {
                output = work->mesh();
            }
        }
    }
    MeshFile mesh = read_output(world, path, world.broadcast(output));
    world.agree();  // the work folder stays until every rank has read
    return mesh;
}

}  // namespace bora
