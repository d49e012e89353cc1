#pragma once

#include <optional>

#include "solver/output/checkpoint.hpp"

namespace bora {

constexpr std::int64_t checkpoint_format_version = 1;

// The attributes of the root group.
struct CheckpointLabel {
    std::int64_t format_version = checkpoint_format_version;
    std::int64_t cell_count = 0;
    std::uint64_t mesh_fingerprint = 0;
    std::uint64_t checksum = 0;
};

// The names in the file, which docs/output.md describes.
namespace checkpoint_names {
constexpr const char* format_version = "format_version";
constexpr const char* cell_count = "cell_count";
constexpr const char* mesh_fingerprint = "mesh_fingerprint";
constexpr const char* checksum = "checksum";
constexpr const char* integers = "integers";
constexpr const char* reals = "reals";
constexpr const char* arrays = "arrays";
constexpr const char* tables = "tables";
}  // namespace checkpoint_names

// A file's bytes before the first array, and where each array goes, and then each table.
struct CheckpointHeader {
    std::string bytes;
    std::vector<std::int64_t> array_offsets;
};

// HDF5 works in memory only, since it cannot close a file after a failed write: it crashes at exit, or hangs its peers.
CheckpointHeader make_checkpoint_header(const Checkpoint& checkpoint, const CheckpointLabel& label,
                                        const std::vector<GlobalIndex>& table_rows = {});

struct StoredCheckpoint {
    CheckpointLabel label;
    Checkpoint contents;  // empty if the format is newer or the cell count differs
};

// Reads this rank's rows, alone. Gives nothing if the file is not laid out as a checkpoint.
std::optional<StoredCheckpoint> load_checkpoint_rows(const Communicator& world, const std::filesystem::path& path,
                                                     const Distribution& cells);

}  // namespace bora
