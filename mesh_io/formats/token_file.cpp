#include "mesh_io/formats/token_file.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace bora {
namespace {

constexpr std::size_t longest_word = 4096;
constexpr GlobalIndex largest_integer = 999'999'999'999'999;  // leaves room for sums and products with sizes

// Fortran may put commas between numbers.
constexpr bool is_space(char letter) { return is_blank(letter) || letter == '\n' || letter == ',' || letter == '\f'; }

constexpr bool ends_word(char letter) {
    return is_space(letter) || letter == '(' || letter == ')' || letter == '{' || letter == '}' || letter == ';' ||
           letter == '"';
}

template <class T, class... Base>
bool parse(std::string_view word, T& value, Base... base) {
    if (word.starts_with('+')) word.remove_prefix(1);
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value, base...);
    return error == std::errc() && stop == word.data() + word.size();
}

}  // namespace

TokenFile::TokenFile(const MeshPath& path, Comments comments) : InputFile(path), comments_(comments) { count_lines(1); }

int TokenFile::peek() {
    for (std::string_view text = ahead(2); !text.empty(); text = ahead(2)) {
        if (is_space(text[0])) {
            count_lines(text[0] == '\n' ? 1 : 0);
            pass(1);
        } else if (comments_ == Comments::as_in_c && text.starts_with("//")) {
            for (; !text.empty() && text[0] != '\n'; text = ahead(1)) pass(1);
        } else if (comments_ == Comments::as_in_c && text.starts_with("/*")) {
            skip_past("*/");
        } else {
            return static_cast<unsigned char>(text[0]);
        }
    }
    return EOF;
}

bool TokenFile::take(char mark) {
    if (peek() != mark) return false;
    pass(1);
    return true;
}

void TokenFile::expect(char mark) {
    if (!take(mark)) fail_at_token(fmt::format("'{}'", mark));
}

std::string_view TokenFile::next_word() {
    peek();
    const std::string_view text = ahead(longest_word).substr(0, longest_word);
    const std::size_t length = std::ranges::find_if(text, ends_word) - text.begin();
    if (length == longest_word) fail("a word never ends, so this is not a mesh file or it is damaged");
    return text.substr(0, length);
}

std::string_view TokenFile::word() {
    const bool is_quoted = take('"');
    std::string_view text = is_quoted ? ahead(longest_word).substr(0, longest_word) : next_word();
    if (is_quoted ? text.find('"') == std::string_view::npos : text.empty()) fail_at_token("a word");
    text = text.substr(0, text.find('"'));
    pass(text.size() + (is_quoted ? 1 : 0));
    return text;
}

GlobalIndex TokenFile::text_integer(int base) {
    const std::string_view text = next_word();
    GlobalIndex value = 0;
    if (!parse(text, value, base)) fail_at_token(base == 10 ? "a whole number" : "a hexadecimal number");
    if (value > largest_integer || value < -largest_integer) fail_at_token("a number of at most 15 digits");
    pass(text.size());
    return value;
}

void TokenFile::skip_string() {
    while (true) {
        const char letter = raw<char>();
        if (letter == '"') return;
        if (letter == '\\') raw<char>();
        if (letter == '\n') count_lines(1);
    }
}

void TokenFile::skip_bracket() {
    for (GlobalIndex depth = 1; depth > 0;) {
        if (comments_ == Comments::as_in_c && ahead(1).starts_with('/')) peek();
        const char letter = raw<char>();
        if (letter == '(' || letter == '{') ++depth;
        if (letter == ')' || letter == '}') --depth;
        if (letter == '\n') count_lines(1);
        if (letter == '"') skip_string();
    }
}

void TokenFile::skip_past(std::string_view text) {
    while (true) {
        const std::string_view seen = ahead(text.size());
        if (seen.size() < text.size()) fail_at_end();
        const std::size_t place = seen.find(text);
        const std::size_t length =
            place == std::string_view::npos ? seen.size() - text.size() + 1 : place + text.size();
        count_lines(std::ranges::count(seen.substr(0, length), '\n'));
        pass(length);
        if (place != std::string_view::npos) return;
    }
}

void TokenFile::encode_as(const Encoding& encoding) {
    encoding_ = encoding;
    if (is_binary()) report_byte_offsets();
}

template <class T>
T TokenFile::ordered() {
    auto bytes = raw<std::array<char, sizeof(T)>>();
    if (encoding_.is_big_endian != (std::endian::native == std::endian::big)) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

GlobalIndex TokenFile::integer() {
    if (!is_binary()) return text_integer(encoding_.base);
    const GlobalIndex value = encoding_.integer_bytes == 4 ? ordered<std::int32_t>() : ordered<std::int64_t>();
    if (value > largest_integer || value < -largest_integer) fail(fmt::format("{} is no count or index", value));
    return value;
}

double TokenFile::real() {
    if (is_binary()) return encoding_.real_bytes == 4 ? ordered<float>() : ordered<double>();
    const std::string_view text = next_word();
    double value = 0;
    if (!parse(text, value)) {
        std::string from_fortran = lower_case(std::string(text));
        std::ranges::replace(from_fortran, 'd', 'e');
        if (!parse(from_fortran, value)) fail_at_token("a number");
    }
    pass(text.size());
    return value;
}

void TokenFile::skip_numbers(GlobalIndex count, int bytes) {
    if (is_binary()) return skip_bytes(count * bytes);
    for (; count > 0; --count) word();
}

void TokenFile::fail_at_token(std::string_view expected) {
    if (peek() == EOF) fail_at_end();
    const GlobalIndex line = position().line;
    try_next_line();
    count_lines(line - position().line);
    fail_expecting(expected);
}

}  // namespace bora
