#pragma once

#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

#include "mesh_io/formats/mesh_path.hpp"

namespace bora {

constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

// Lines, numbers and raw values from a file, through a small buffer. Every fault is an InputError with its place.
class InputFile {
public:
    struct Position {
        GlobalIndex offset = 0, line = 0;
    };

    // Blank lines, and lines that begin with `comment`, are passed over everywhere.
    explicit InputFile(const MeshPath& path, char comment = '\n');

    bool try_next_line();
    void next_line() {
        if (!try_next_line()) fail_at_end();
    }
    void skip_lines(GlobalIndex count);

    // What is left of the current line. Valid until the next line or raw value is read.
    [[nodiscard]] std::string_view rest() const { return rest_; }
    void drop(std::size_t letters) { rest_.remove_prefix(letters); }
    [[nodiscard]] bool line_lacks_newline() const { return lacks_newline_; }

    // The next number of the current line.
    template <class T>
    T number() {
        const char* first = rest_.data();
        const char* end = first + rest_.size();
        while (first != end && is_blank(*first)) ++first;
        if (first != end && *first == '+') ++first;
        T value{};
        const auto [stop, error] = std::from_chars(first, end, value);
        if (error != std::errc() || (stop != end && !is_blank(*stop))) {
            fail_expecting(std::is_integral_v<T> ? "a whole number" : "a number");
        }
        rest_ = {stop, end};
        return value;
    }

    template <class T>
    T raw() {
        while (filled_ - cursor_ < sizeof(T)) {
            if (!refill()) fail_at_end();
        }
        T value;
        std::memcpy(&value, buffer_.data() + cursor_, sizeof(T));
        cursor_ += sizeof(T);
        return value;
    }
    void skip_bytes(GlobalIndex count);

    // The bytes that come next: at least `wanted`, unless the file ends first. pass() moves over some of them.
    std::string_view ahead(std::size_t wanted) {
        while (filled_ - cursor_ < wanted && buffer_offset_ + static_cast<GlobalIndex>(filled_) < size_ && refill()) {
        }
        return {buffer_.data() + cursor_, filled_ - cursor_};
    }
    void pass(std::size_t bytes) { cursor_ += bytes; }
    void count_lines(GlobalIndex lines) { line_ += lines; }

    // Where the next line or raw value begins.
    [[nodiscard]] Position position() const { return {buffer_offset_ + static_cast<GlobalIndex>(cursor_), line_}; }
    void seek(Position position);

    // Returns the count, unless the rest of the file is too short for that many items of at least this size.
    GlobalIndex plausible_count(GlobalIndex count, GlobalIndex item_bytes, const char* items) const;

    // Line numbers mean nothing after binary data.
    void report_byte_offsets() { reports_bytes_ = true; }
    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;
    [[noreturn]] void fail_at_end() const;

private:
    bool refill();

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    GlobalIndex size_ = 0;
    char comment_;

    std::vector<char> buffer_;
    GlobalIndex buffer_offset_ = 0;
    std::size_t cursor_ = 0, filled_ = 0;

    std::string_view rest_;
    GlobalIndex line_ = 0;
    bool lacks_newline_ = false;
    bool reports_bytes_ = false;
};

}  // namespace bora
