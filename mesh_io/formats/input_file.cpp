#include "mesh_io/formats/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <string>

#include "support/error.hpp"

namespace bora {
namespace {

constexpr std::size_t input_buffer_bytes = 1 << 17;
constexpr std::size_t longest_line = 1 << 26;
constexpr std::size_t longest_quote = 40;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// A zero byte shows binary data, and an editor may have added a line feed at the very end.
bool has_bare_carriage_returns(std::string_view start) {
    const std::string_view first_line = start.substr(0, start.find('\n'));
    return trimmed(first_line).find('\r') != std::string_view::npos && start.find('\0') == std::string_view::npos;
}

}  // namespace

InputFile::InputFile(const MeshPath& path, char comment)
    : path_(path.given()), file_(std::fopen(path.plain().c_str(), "rb"), std::fclose), comment_(comment) {
    if (!file_) throw InputError("{}: cannot be opened: {}", path_.string(), std::strerror(errno));
    size_ = static_cast<GlobalIndex>(std::filesystem::file_size(path.plain()));
    buffer_.resize(input_buffer_bytes);
    refill();
    if (std::string_view(buffer_.data(), filled_).starts_with(byte_order_mark)) cursor_ = byte_order_mark.size();
    if (const auto start = std::string_view(buffer_.data(), filled_); has_bare_carriage_returns(start)) {
        throw InputError(R"({}: its lines end in a carriage return alone; convert them with mac2unix or tr '\r' '\n')",
                         path_.string());
    }
}

bool InputFile::refill() {
    std::memmove(buffer_.data(), buffer_.data() + cursor_, filled_ - cursor_);
    buffer_offset_ += static_cast<GlobalIndex>(cursor_);
    filled_ -= cursor_;
    cursor_ = 0;
    if (filled_ == buffer_.size()) {
        if (filled_ >= longest_line) fail("the next line never ends, so this is not a mesh file or it is damaged");
        buffer_.resize(2 * filled_);
    }
    const std::size_t added = std::fread(buffer_.data() + filled_, 1, buffer_.size() - filled_, file_.get());
    if (std::ferror(file_.get()) != 0)
        throw SystemError("{}: cannot be read: {}", path_.string(), std::strerror(errno));
    filled_ += added;
    return added > 0;
}

bool InputFile::try_next_line() {
    while (true) {
        const auto* end = static_cast<const char*>(std::memchr(buffer_.data() + cursor_, '\n', filled_ - cursor_));
        lacks_newline_ = end == nullptr;
        if (lacks_newline_) {
            rest_ = {};
            if (refill()) continue;
            if (filled_ == 0) return false;
            end = buffer_.data() + filled_;
        }
        const char* first = buffer_.data() + cursor_;
        cursor_ = end - buffer_.data() + (lacks_newline_ ? 0 : 1);
        ++line_;
        rest_ = trimmed({first, end});
        if (!rest_.empty() && rest_.front() != comment_) return true;
    }
}

void InputFile::skip_lines(GlobalIndex count) {
    for (; count > 0; --count) next_line();
}

void InputFile::skip_bytes(GlobalIndex count) {
    if (count > size_ - position().offset) fail_at_end();
    seek({position().offset + count, line_});
}

void InputFile::seek(Position position) {
    line_ = position.line;
    rest_ = {};
    const GlobalIndex in_buffer = position.offset - buffer_offset_;
    if (in_buffer >= 0 && in_buffer <= static_cast<GlobalIndex>(filled_)) {
        cursor_ = in_buffer;
        return;
    }
    if (fseeko(file_.get(), position.offset, SEEK_SET) != 0) fail(std::strerror(errno));
    buffer_offset_ = position.offset;
    cursor_ = filled_ = 0;
}

GlobalIndex InputFile::plausible_count(GlobalIndex count, GlobalIndex item_bytes, const char* items) const {
    const GlobalIndex bytes_left = size_ - position().offset;
    if (count < 0 || count > bytes_left / item_bytes) {
        fail(fmt::format("{} {} cannot fit in the {} bytes that follow: the file is truncated, or the count is wrong",
                         count, items, bytes_left));
    }
    return count;
}

void InputFile::fail(std::string_view problem) const {
    if (reports_bytes_) throw InputError("{}: byte {}: {}", path_.string(), position().offset, problem);
    throw InputError("{}:{}: {}", path_.string(), line_, problem);
}

void InputFile::fail_expecting(std::string_view expected) const {
    std::string found(trimmed(rest_).substr(0, longest_quote));
    std::replace_if(
        found.begin(), found.end(), [](char letter) { return !is_blank(letter) && (letter < ' ' || letter > '~'); },
        '?');
    fail(fmt::format("expected {}, found {}{}", expected, found.empty() ? "the end of the line" : '"' + found + '"',
                     lacks_newline_ ? "; the file ends on this line, so it may be truncated" : ""));
}

void InputFile::fail_at_end() const { fail("the file ends too early: it is truncated, or a count in it is too large"); }

}  // namespace bora
