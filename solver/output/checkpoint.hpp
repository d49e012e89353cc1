#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "solver/flow/checkpoint_contents.hpp"
#include "support/distribution.hpp"

namespace bora {

struct CheckpointMesh {
    std::uint64_t fingerprint = 0;
    Distribution cells;
};

// Collective. A missing or damaged file, another mesh or a newer format is an InputError.
Checkpoint read_checkpoint(const Communicator& world, const std::filesystem::path& path, const CheckpointMesh& mesh);

// A folder's checkpoint.h5 and checkpoint.previous.h5. All calls are collective.
// Read and write through the same object: it keeps as the previous one only a file that it knows to be whole.
class CheckpointStore {
public:
    CheckpointStore(const Communicator& world, const std::filesystem::path& folder, CheckpointMesh mesh);

    void write(const Checkpoint& checkpoint);

    // No whole checkpoint, another mesh or a newer format is an InputError. Changes no file.
    [[nodiscard]] Checkpoint read_newest();

    // For the user, if read_newest() fell back on the previous checkpoint; otherwise empty.
    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    Communicator world_;
    std::filesystem::path newest_, previous_;
    CheckpointMesh mesh_;
    bool newest_is_whole_ = false;
    std::string warning_;
};

}  // namespace bora
