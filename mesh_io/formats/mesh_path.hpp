#pragma once

#include <filesystem>
#include <optional>

#include "support/atomic_file.hpp"
#include "support/communicator.hpp"
#include "support/suggest.hpp"

namespace bora {

// A mesh file by the name that the user knows, and where its plain bytes are.
class MeshPath {
public:
    // For a file that is not compressed.
    explicit MeshPath(const std::filesystem::path& path) : given_(path), plain_(path) {}

    // Collective. The root unpacks a .gz or .xz file into the cache, since the readers seek. The copy goes with this
    // object, so let the ranks agree() before that.
    MeshPath(const Communicator& world, const std::filesystem::path& path);

    [[nodiscard]] const std::filesystem::path& given() const { return given_; }
    [[nodiscard]] const std::filesystem::path& plain() const { return plain_; }

private:
    std::filesystem::path given_, plain_;
    std::optional<Draft> copy_;
};

// Without .gz or .xz.
std::filesystem::path unpacked_name(const std::filesystem::path& path);

// The file or its compressed form, whichever exists.
std::optional<std::filesystem::path> find_plain_or_packed(const std::filesystem::path& path);

}  // namespace bora
