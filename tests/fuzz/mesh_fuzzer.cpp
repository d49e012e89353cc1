// For libFuzzer: any bytes must give a mesh or an InputError. The first line names the file. For a polyMesh it is
// a.foam, and a line of five dashes separates the five files. For a.cgns, the rest describes a CgnsTree.
#include <array>
#include <fstream>

#include "mesh_io/mesh.hpp"
#include "support/cache_folder.hpp"
#include "support/mpi_session.hpp"
#include "tests/fuzz/cgns_tree.hpp"

namespace {

constexpr std::array names{"a.su2",       "a.msh",        "a.ugrid", "a.b8.ugrid",
                           "a.lr4.ugrid", "a.lb8l.ugrid", "a.foam",  "a.cgns"};

std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
    return taken;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const bora::MpiSession session;
    static const std::filesystem::path folder = bora::cache_folder("fuzz");
    std::string_view text(bytes, size);
    const std::string_view name = take_until(text, "\n");
    if (std::find(names.begin(), names.end(), name) == names.end()) return -1;

    const auto write = [&](std::string_view file) { std::ofstream(folder / file) << take_until(text, "\n-----\n"); };
    if (name == "a.foam") {
        for (const char* part : {"points", "faces", "owner", "neighbour", "boundary"}) write(part);
    }
    if (name == "a.cgns") {
        CgnsTree tree(folder / name);
        while (!text.empty()) tree.add(std::istringstream(std::string(take_until(text, "\n"))));
    } else {
        write(name);
    }
    write("a.mapbc");
    try {
        bora::load_mesh(bora::Communicator(), {.source = folder / name});
    } catch (const bora::InputError&) {
        return 0;
    }
    return 0;
}
