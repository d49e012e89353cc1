#pragma once

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "support/atomic_file.hpp"
#include "tests/unit/shared_folder.hpp"

namespace bora::output_testing {

// While it lives, writes past this size fail as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &old_limit_);
        const rlimit limit{bytes, old_limit_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &old_limit_);
        std::signal(SIGXFSZ, old_handler_);
    }

private:
    void (*old_handler_)(int);
    rlimit old_limit_{};
};

inline std::string text_of(const fs::path& path) {
    std::string text(fs::file_size(path), '\0');
    std::ifstream(path).read(text.data(), text.size());
    return text;
}

using Names = std::set<std::string>;

inline Names names_in(const fs::path& folder) {
    Names names;
    for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
    return names;
}

template <class Failure, class Action>
bool fails_with(const char* words, Action action) {
    try {
        action();
    } catch (const Failure& failure) {
        return std::string_view(failure.what()).find(words) != std::string_view::npos;
    }
    return false;
}

}  // namespace bora::output_testing
