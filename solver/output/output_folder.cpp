#include "solver/output/output_folder.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "support/atomic_file.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr const char* case_name = "case.toml";
constexpr const char* spare_case_name = "case.effective.toml";

// A run may write over these, so an input with such a name cannot stay in place.
constexpr std::array written_names{
    "summary.json",    "history.csv",        "probes.csv",         "observers.csv",
    "report.html",     spare_case_name,      "checkpoint.h5",      "checkpoint.previous.h5",
    "volume*.pvd",     "surface*.pvd",       "volume*_[0-9]*.vtu", "surface*_[0-9]*.vtu",
    "profile.csv",     "line_*.csv",         "slice_*.pvd",        "slice_*_[0-9]*.vtu",
    "spectra.csv",     "probe_spectra.csv",  "third_octaves.csv",  "probe_third_octaves.csv",
    "directivity.csv", "sound_*.wav",        "probe_sound_*.wav",  "acoustic_surface*.bin",
    "devices.csv",     "volume*_[0-9]*.cgns"};
constexpr std::array other_result_names{case_name, "checkpoint*.h5", "volume*.vtu", "surface*.vtu",
                                        "*.before-restart-*.csv"};

bool matches(const fs::path& file, std::span<const char* const> patterns) {
    return std::ranges::any_of(patterns,
                               [&](const char* pattern) { return fnmatch(pattern, file.filename().c_str(), 0) == 0; });
}

void provide_folder(const fs::path& path, OutputFolder::Start start) {
    std::error_code error;
    if (fs::is_directory(path, error)) return;
    if (fs::exists(path, error)) {
        throw InputError("the output folder {} is a file: name another with --out", path.string());
    }
    if (start == OutputFolder::Start::restart) {
        throw InputError("no checkpoint to restart from: the folder {} does not exist", path.string());
    }
    fs::create_directories(path, error);
    if (error == std::errc::no_space_on_device) {
        throw SystemError("cannot create the output folder {}: {}", path.string(), error.message());
    }
    if (error) {
        throw InputError("cannot create the output folder {}: {}; name another with --out", path.string(),
                         error.message());
    }
}

}  // namespace

// The system releases it when the process ends, however that happens.
class OutputFolder::Lock {
public:
    explicit Lock(const fs::path& folder) : path_(folder / ".bora-lock") {
        while (!try_to_take(folder)) close(descriptor_);
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        unlink(path_.c_str());
        close(descriptor_);
    }

private:
    // False if a run that was just ending has removed the file that this one opened.
    bool try_to_take(const fs::path& folder) {
        descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) {
            const int code = errno;
            throw Error(code == EACCES || code == EROFS ? ExitStatus::bad_input : ExitStatus::system_failure,
                        fmt::format("cannot write in the output folder {}: {}", folder.string(),
                                    std::generic_category().message(code)));
        }
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
            if (errno != EWOULDBLOCK) return true;  // a file system without locks is no reason to refuse the run
            close(descriptor_);
            throw InputError("another run is writing in {}: wait for it, or name another folder with --out",
                             folder.string());
        }
        struct stat status {};
        return fstat(descriptor_, &status) == 0 && status.st_nlink > 0;
    }

    fs::path path_;
    int descriptor_ = -1;
};

OutputFolder::OutputFolder(const Communicator& world, fs::path path, Start start, const std::vector<fs::path>& inputs)
    : path_(std::move(path)) {
    std::error_code ignored;
    for (const fs::path& input : inputs) real_inputs_[input] = fs::canonical(input, ignored);
    world.agree();
    bool case_name_is_taken = false;
    if (world.is_root()) {
        provide_folder(path_, start);
        lock_ = std::make_unique<Lock>(path_);
        remove_stale_drafts(path_);
        try {
            archive_earlier_results(start);
        } catch (const fs::filesystem_error& error) {
            throw SystemError("cannot set aside the earlier results in {}: {}", path_.string(), error.code().message());
        }
        case_name_is_taken = is_input(path_ / case_name) || fs::exists(path_ / spare_case_name, ignored);
    }
    archive_ = world.broadcast(archive_.string());
    effective_case_path_ = path_ / (world.any(case_name_is_taken) ? spare_case_name : case_name);
}

OutputFolder::~OutputFolder() = default;

fs::path OutputFolder::place_of(const fs::path& input) const {
    const auto known = real_inputs_.find(input);
    if (archive_.empty() || known == real_inputs_.end()) return input;
    const fs::path& real = known->second;
    std::error_code ignored;
    if (matches(real, written_names) && fs::equivalent(real.parent_path(), path_, ignored)) {
        return archive_ / real.filename();
    }
    return matches(input, written_names) && !real.empty() ? real : input;  // the input may be a link that has moved
}

bool OutputFolder::is_input(const fs::path& file) const {
    std::error_code ignored;
    return std::ranges::any_of(real_inputs_,
                               [&](const auto& input) { return fs::equivalent(input.second, file, ignored); });
}

void OutputFolder::archive_earlier_results(Start start) {
    std::vector<fs::path> moved, copied;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path_)) {
        const bool is_written = matches(entry, written_names);
        if (entry.is_directory(ignored) || !(is_written || matches(entry, other_result_names))) continue;
        if (start == Start::restart) {
            if (is_written && is_input(entry)) copied.push_back(entry);
        } else if (is_written || !is_input(entry)) {
            moved.push_back(entry);
        }
    }
    if (moved.empty() && copied.empty()) return;

    archive_ = first_unused_path(path_ / "previous-");
    fs::create_directory(archive_);
    for (const fs::path& file : moved) fs::rename(file, archive_ / file.filename());
    for (const fs::path& file : copied) fs::copy_file(file, archive_ / file.filename());
}

}  // namespace bora
