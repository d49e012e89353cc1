#include "solver/output/checkpoint.hpp"

#include <unistd.h>
#include <xxhash.h>

#include <cerrno>
#include <numeric>

#include "solver/output/checkpoint_format.hpp"
#include "support/atomic_file.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

std::uint64_t hash_of_name(std::string_view name) { return XXH3_64bits(name.data(), name.size()); }

template <class T>
std::uint64_t hash_of_scalar(std::string_view name, T value) {
    return XXH3_64bits_withSeed(&value, sizeof(T), hash_of_name(name));
}

Distribution rows_of(const Communicator& world, const CellArray& table) {
    return {world, static_cast<GlobalIndex>(table.values.size() / std::max(table.columns, 1))};
}

std::uint64_t hash_of_rows(std::string_view name, const CellArray& array, const Distribution& rows) {
    const std::uint64_t first_seed = hash_of_name(name) + rows.first();
    const std::size_t columns = array.columns;
    std::uint64_t sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (Index row = 0; row < rows.own_count(); ++row)
        sum += XXH3_64bits_withSeed(array.values.data() + row * columns, columns * sizeof(double), first_seed + row);
    return sum;
}

// A sum over scalars and rows, so that it does not show which rank holds what.
std::uint64_t checksum_of(const Communicator& world, const Checkpoint& checkpoint, const CheckpointMesh& mesh) {
    std::uint64_t sum = 0;
    if (world.is_root()) {
        sum += hash_of_scalar(checkpoint_names::mesh_fingerprint, mesh.fingerprint);
        for (const auto& [name, value] : checkpoint.integers) sum += hash_of_scalar(name, value);
        for (const auto& [name, value] : checkpoint.reals) sum += hash_of_scalar(name, value);
    }
    for (const auto& [name, array] : checkpoint.arrays) sum += hash_of_rows(name, array, mesh.cells);
    for (const auto& [name, table] : checkpoint.tables) sum += hash_of_rows(name, table, rows_of(world, table));
    const std::vector<std::uint64_t> sums = world.gather(sum);
    return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0});
}

// What came of reading a file. All ranks agree on whether it is whole.
struct Attempt {
    std::optional<Checkpoint> checkpoint;
    std::string fault;
};

Attempt try_to_read(const Communicator& world, const fs::path& path, const CheckpointMesh& mesh) {
    const int access_error = access(path.c_str(), R_OK) == 0 ? 0 : errno;
    if (access_error != 0 && access_error != ENOENT) {
        throw InputError("cannot read {}: {}", path.string(), std::generic_category().message(access_error));
    }
    if (world.any(access_error == ENOENT)) return {{}, "does not exist"};

    std::optional<StoredCheckpoint> stored = load_checkpoint_rows(world, path, mesh.cells);
    if (world.any(!stored)) return {{}, "is cut short, damaged or not a checkpoint"};
    const CheckpointLabel& label = stored->label;
    if (label.format_version > checkpoint_format_version) {
        throw InputError("{} has checkpoint format {}, and this Bora reads up to {}: use a newer Bora", path.string(),
                         label.format_version, checkpoint_format_version);
    }
    if (label.cell_count != mesh.cells.total()) {
        throw InputError("{} belongs to another mesh: it has {} cells, and the case's mesh has {}", path.string(),
                         label.cell_count, mesh.cells.total());
    }
    if (label.mesh_fingerprint != mesh.fingerprint) {
        throw InputError("{} belongs to another mesh: it has as many cells as the case's, but not the same ones",
                         path.string());
    }
    if (label.checksum != checksum_of(world, stored->contents, mesh)) return {{}, "is damaged (wrong checksum)"};
    return {std::move(stored->contents), {}};
}

}  // namespace

Checkpoint read_checkpoint(const Communicator& world, const fs::path& path, const CheckpointMesh& mesh) {
    Attempt attempt = try_to_read(world, path, mesh);
    if (!attempt.checkpoint) throw InputError("the checkpoint {} {}", path.string(), attempt.fault);
    return std::move(*attempt.checkpoint);
}

CheckpointStore::CheckpointStore(const Communicator& world, const fs::path& folder, CheckpointMesh mesh)
    : world_(world),
      newest_(folder / "checkpoint.h5"),
      previous_(folder / "checkpoint.previous.h5"),
      mesh_(std::move(mesh)) {}

void CheckpointStore::write(const Checkpoint& checkpoint) {
    for (const auto& [name, array] : checkpoint.arrays) {
        if (array.values.size() != static_cast<std::size_t>(array.columns) * mesh_.cells.own_count()) {
            throw SystemError("cannot write {}: \"{}\" does not have a row a cell", newest_.string(), name);
        }
    }
    const CheckpointLabel label{.cell_count = mesh_.cells.total(),
                                .mesh_fingerprint = mesh_.fingerprint,
                                .checksum = checksum_of(world_, checkpoint, mesh_)};
    std::vector<GlobalIndex> table_rows;
    for (const auto& [name, table] : checkpoint.tables) table_rows.push_back(rows_of(world_, table).total());
    const CheckpointHeader header =
        world_.is_root() ? make_checkpoint_header(checkpoint, label, table_rows) : CheckpointHeader();
    const Ragged<std::int64_t> offsets = world_.gather_rows<std::int64_t>(header.array_offsets);

    SharedDraft draft(world_, newest_);
    draft.file().write_at(0, header.bytes.data(), header.bytes.size());
    auto offset = offsets.values.begin();
    const auto write_rows = [&](const CellArray& array, const Distribution& rows) {
        draft.file().write_at(*offset++ + rows.first() * array.columns * sizeof(double), array.values.data(),
                              array.values.size() * sizeof(double));
    };
    for (const auto& [name, array] : checkpoint.arrays) write_rows(array, mesh_.cells);
    for (const auto& [name, table] : checkpoint.tables) write_rows(table, rows_of(world_, table));
    draft.commit(newest_is_whole_ ? previous_ : fs::path());
    newest_is_whole_ = true;
}

Checkpoint CheckpointStore::read_newest() {
    warning_.clear();
    Attempt newest = try_to_read(world_, newest_, mesh_);
    newest_is_whole_ = newest.checkpoint.has_value();
    if (newest_is_whole_) return std::move(*newest.checkpoint);

    Attempt previous = try_to_read(world_, previous_, mesh_);
    if (!previous.checkpoint) {
        throw InputError("no checkpoint to restart from: {} {}, and {} {}. Leave out --restart to start anew",
                         newest_.string(), newest.fault, previous_.filename().string(), previous.fault);
    }
    warning_ = fmt::format("{} {}: continuing from {}", newest_.string(), newest.fault, previous_.filename().string());
    return std::move(*previous.checkpoint);
}

}  // namespace bora
