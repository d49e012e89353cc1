#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace bora {

class Communicator;

// A file open for writing, created if need be. Every failure is a SystemError that names `shown_as`.
class WritableFile {
public:
    WritableFile(const std::filesystem::path& path, std::filesystem::path shown_as);
    explicit WritableFile(const std::filesystem::path& path) : WritableFile(path, path) {}
    WritableFile(const WritableFile&) = delete;
    WritableFile& operator=(const WritableFile&) = delete;
    ~WritableFile();

    void write_at(std::int64_t offset, const void* data, std::size_t size);
    void resize(std::int64_t size);
    void sync();

private:
    std::filesystem::path shown_as_;
    int descriptor_;
};

// A hidden, unique name beside the target, with the same extension, for anyone to write to.
// The target stays as it was until commit(); a draft that is not committed is removed.
class Draft {
public:
    explicit Draft(std::filesystem::path target);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // Makes the draft durable and the target. The old target lives on as `keep_old_as`, if that is given.
    void commit(const std::filesystem::path& keep_old_as = {});

private:
    std::filesystem::path target_, path_;
};

// A draft in which every rank writes its own ranges of bytes. Construction and commit() are collective.
class SharedDraft {
public:
    SharedDraft(const Communicator& world, const std::filesystem::path& target);

    [[nodiscard]] WritableFile& file() { return *file_; }
    void commit(const std::filesystem::path& keep_old_as = {});

    // In place of commit(), and not collective: for when every rank is known to have synced its file.
    void publish() {
        if (draft_) draft_->commit();
    }

private:
    const Communicator& world_;
    std::optional<Draft> draft_;  // the root's
    std::optional<WritableFile> file_;
};

void write_atomically(const std::filesystem::path& path, std::string_view text);

// The first of BEFORE1AFTER, BEFORE2AFTER ... that names nothing yet.
std::filesystem::path first_unused_path(const std::filesystem::path& before, std::string_view after = {});

// Removes what killed processes have left. Nobody else may be writing in the folder.
void remove_stale_drafts(const std::filesystem::path& folder);

}  // namespace bora
