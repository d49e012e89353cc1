#include <array>
#include <cstring>
#include <numeric>

#include "solver/output/checkpoint_format.hpp"
#include "solver/output/snapshot_series.hpp"
#include "tests/unit/output/output_testing.hpp"

namespace bora::output_testing {
namespace {

// Two ways to deal out cells: evenly, or with the other ranks empty.
enum class Deal { even, all_to_last };

Distribution deal(const Communicator& world, GlobalIndex total, Deal how) {
    if (how == Deal::all_to_last) return {world, world.rank() + 1 == world.size() ? total : 0};
    return {world, total * (world.rank() + 1) / world.size() - total * world.rank() / world.size()};
}

// Prisms that share no point; point p is at (p, 0, 0), and the field is 10 cell + component.
struct Prisms {
    std::vector<Vec3> points;
    Ragged<GlobalIndex> cells;
    std::vector<CellField> fields;

    explicit Prisms(const Distribution& own) {
        for (GlobalIndex point = 6 * own.first(); point < 6 * (own.first() + own.own_count()); ++point) {
            points.push_back({static_cast<double>(point), 0, 0});
            cells.values.push_back(point);
            if (point % 6 == 5) cells.end_row();
        }
        fields.push_back({"a<\"b\"", 2, [first = own.first()](Index cell, int component) {
                              return 10.0 * static_cast<double>(first + cell) + component;
                          }});
    }

    [[nodiscard]] VtuGrid grid(double time) const { return {points, cells, 3, time}; }
};

template <class T>
std::vector<T> vtu_array(const std::string& file, const std::string& name) {
    const std::size_t offset = file.find("offset=\"", file.find("Name=\"" + name + '"')) + 8;
    const char* block = &file.at(file.find("\n_") + 2 + std::stoul(file.substr(offset, 20)));
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, block, sizeof bytes);
    std::vector<T> values(bytes / sizeof(T));
    std::memcpy(values.data(), block + sizeof bytes, bytes);
    return values;
}

Checkpoint sample(const CheckpointMesh& mesh, int step) {
    Checkpoint checkpoint{{{"step", step}, {"big", INT64_MAX}}, {{"time", 0.1 * step}}};
    for (const auto& [name, columns] : {std::pair{"state", 6}, std::pair{"mean", 1}}) {
        CellArray& array = checkpoint.arrays[name] = {columns, std::vector<double>(columns * mesh.cells.own_count())};
        std::iota(array.values.begin(), array.values.end(), step + columns * mesh.cells.first());
    }
    return checkpoint;
}

// A folder with checkpoints of steps 1 and 2.
struct TwoCheckpoints : SharedFolder {
    CheckpointMesh mesh{UINT64_MAX - 1, deal(world, 1000, Deal::even)};
    CheckpointStore store{world, path, mesh};
    fs::path newest = path / "checkpoint.h5", previous = path / "checkpoint.previous.h5";

    TwoCheckpoints() {
        store.write(sample(mesh, 1));
        store.write(sample(mesh, 2));
    }

    [[nodiscard]] std::int64_t step_in(const fs::path& file) const {
        return read_checkpoint(world, file, mesh).integers.at("step");
    }

    void flip_bit(std::size_t byte) const {
        on_root([&] {
            const auto flipped = static_cast<char>(text_of(newest).at(byte) ^ 1);
            WritableFile(newest).write_at(byte, &flipped, 1);
        });
    }
};

}  // namespace

TEST_SUITE("parallel") {
    TEST_CASE_FIXTURE(SharedFolder, "a VTU file is the same however its cells are dealt out") {
        constexpr GlobalIndex count = 30000;  // more than one buffer of connectivity
        const Prisms spread(deal(world, count, Deal::even)), lumped(deal(world, count, Deal::all_to_last));
        write_vtu(world, path / "spread.vtu", spread.grid(0.5), spread.fields);
        write_vtu(world, path / "lumped.vtu", lumped.grid(0.5), lumped.fields);
        const std::string file = text_of(path / "spread.vtu");
        CHECK((file == text_of(path / "lumped.vtu")));

        const auto corners = vtu_array<GlobalIndex>(file, "connectivity");
        CHECK(std::vector(corners.begin(), corners.begin() + 6) == std::vector<GlobalIndex>{0, 2, 1, 3, 5, 4});
        CHECK(corners.back() == 6 * count - 2);
        CHECK(vtu_array<GlobalIndex>(file, "offsets").back() == 6 * count);
        CHECK(vtu_array<std::uint8_t>(file, "types") == std::vector<std::uint8_t>(count, 13));
        CHECK(vtu_array<Vec3>(file, "Points").back().x == 6 * count - 1);
        CHECK(vtu_array<double>(file, "a&#60;&#34;b&#34;").back() == 10 * count - 9);
    }

    TEST_CASE_FIXTURE(SharedFolder, "a restart continues the series from its step") {
        const Prisms prisms(deal(world, 2, Deal::even));
        SnapshotSeries first(world, path, "volume");
        for (const int step : {0, 10, 20, 30}) first.write(step, prisms.grid(0.25 * step), {});
        first.finish();
        on_root([&] { fs::remove(path / "volume_000000.vtu"); });
        SnapshotSeries second(world, path, "volume", 20);
        CHECK(second.write(20, prisms.grid(6), {}) == "volume_000020.vtu");
        second.write(30, prisms.grid(7), {});
        second.finish();
        CHECK(text_of(path / "volume.pvd").ends_with(R"(<Collection>
    <DataSet timestep="2.5" file="volume_000010.vtu"/>
    <DataSet timestep="6" file="volume_000020.vtu"/>
    <DataSet timestep="7" file="volume_000030.vtu"/>
  </Collection>
</VTKFile>
)"));
    }

    TEST_CASE_FIXTURE(TwoCheckpoints, "a checkpoint does not depend on how its rows are dealt out") {
        const CheckpointMesh lumped{mesh.fingerprint, deal(world, 1000, Deal::all_to_last)};
        CheckpointStore other(world, path, lumped);
        const Checkpoint read = other.read_newest(), expected = sample(lumped, 2);
        CHECK(other.warning().empty());
        CHECK(read.integers == expected.integers);
        CHECK(read.reals == expected.reals);
        CHECK(read.array("state", 6) == expected.array("state", 6));
        CHECK(read.array("mean", 1) == expected.array("mean", 1));
        CHECK_THROWS_AS(static_cast<void>(read.array("state", 5)), InputError);
        other.write(read);
        CHECK((text_of(newest) == text_of(previous)));
    }

    TEST_CASE_FIXTURE(SharedFolder, "a checkpoint holds one cell, and many names") {
        const CheckpointMesh mesh{1, deal(world, 1, Deal::even)};
        Checkpoint checkpoint = sample(mesh, 1);
        for (int i = 0; i < 100; ++i) {
            const std::string name = std::string(i, 'x') + "name";
            checkpoint.reals[name] = i;
            checkpoint.arrays[name] = checkpoint.arrays["state"];
        }
        CheckpointStore store(world, path, mesh);
        store.write(checkpoint);
        CHECK(store.read_newest().reals == checkpoint.reals);
    }

    TEST_CASE_FIXTURE(TwoCheckpoints, "a bad checkpoint gives way to the previous one, and never replaces it") {
        SUBCASE("cut") {
            on_root([&] { fs::resize_file(newest, fs::file_size(newest) - 1); });
        }
        SUBCASE("empty") {
            on_root([&] { fs::resize_file(newest, 0); });
        }
        SUBCASE("missing") {
            on_root([&] { fs::remove(newest); });
        }
        SUBCASE("a wrong bit in the last row") { flip_bit(fs::file_size(newest) - 8); }
        SUBCASE("a wrong bit in a scalar") { flip_bit(text_of(newest).find("step")); }
        CheckpointStore restarted(world, path, mesh);
        CHECK(restarted.read_newest().integers.at("step") == 1);
        CHECK(!restarted.warning().empty());
        restarted.write(sample(mesh, 3));
        CHECK(step_in(newest) == 3);
        CHECK(step_in(previous) == 1);
    }

    TEST_CASE_FIXTURE(TwoCheckpoints, "another mesh, a newer format or no checkpoint is refused") {
        const auto is_refused = [&](const char* words, const fs::path& folder, const CheckpointMesh& wanted) {
            return fails_with<InputError>(words, [&] { return CheckpointStore(world, folder, wanted).read_newest(); });
        };
        CHECK(is_refused("another mesh", path, {7, mesh.cells}));
        CHECK(is_refused("1000 cells", path, {mesh.fingerprint, deal(world, 999, Deal::even)}));
        CHECK(is_refused("no checkpoint", path / "nothing", mesh));
        on_root([&] { write_atomically(newest, make_checkpoint_header({}, {.format_version = 2}).bytes); });
        CHECK(is_refused("newer Bora", path, mesh));
    }

    TEST_CASE_FIXTURE(TwoCheckpoints, "a full disk on the last rank ends all ranks and harms no file") {
        const Prisms prisms(mesh.cells);
        const auto status_when_full = [&](auto write) {
            return status_of([&] {
                std::optional<FileSizeLimit> limit;
                if (world.rank() + 1 == world.size()) limit.emplace(20000);
                write();
            });
        };
        CHECK(status_when_full([&] { store.write(sample(mesh, 3)); }) == ExitStatus::system_failure);
        CHECK(status_when_full([&] { write_vtu(world, path / "a.vtu", prisms.grid(0), {}); }) ==
              ExitStatus::system_failure);
        CHECK(step_in(newest) == 2);
        CHECK(step_in(previous) == 1);
        CHECK(names_in(path) == Names{"checkpoint.h5", "checkpoint.previous.h5"});
    }
}

}  // namespace bora::output_testing
