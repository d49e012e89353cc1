#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "support/communicator.hpp"

namespace bora {

namespace fs = std::filesystem;

// An empty folder that all ranks share.
struct SharedFolder {
    Communicator world;
    fs::path path;

    SharedFolder() {
        std::string name = fs::temp_directory_path() / "bora-test-XXXXXX";
        if (world.is_root()) REQUIRE(mkdtemp(name.data()) != nullptr);
        path = world.broadcast(name);
    }
    SharedFolder(const SharedFolder&) = delete;
    SharedFolder& operator=(const SharedFolder&) = delete;
    ~SharedFolder() {
        MPI_Barrier(world.handle());
        std::error_code ignored;
        if (world.is_root()) fs::remove_all(path, ignored);
    }

    template <class Action>
    void on_root(Action action) const {
        world.agree();
        if (world.is_root()) action();
        world.agree();
    }

    // The root calls write_to(path).
    template <class Write>
    fs::path make(const std::string& name, Write write_to) {
        on_root([&] { write_to(path / name); });
        return path / name;
    }

    fs::path write(const std::string& name, const std::string& text) {
        return make(name, [&](const fs::path& file) { std::ofstream(file, std::ios::binary) << text; });
    }

    // Runs the action as the program would, and gives the status that this rank ends with.
    template <class Action>
    [[nodiscard]] ExitStatus status_of(Action action) const {
        try {
            action();
            return ExitStatus::success;
        } catch (const Error& error) {
            return world.fail(error.status(), std::string("as this test expects: ") + error.what());
        } catch (const PeerFailure& failure) {
            return failure.status;
        }
    }
};

}  // namespace bora
