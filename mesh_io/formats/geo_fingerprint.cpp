#include "mesh_io/formats/geo_fingerprint.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t hashed_at_once = 1 << 16;

constexpr std::array words_before_a_file{
    "Include", "Merge", "MergeWithBoundingBox", "ShapeFromFile", "ListFromFile", "FileName", "FileExists"};
constexpr std::array words_with_hidden_input{"System",      "SystemCall", "NonBlockingSystemCall", "GetEnv", "Today",
                                             "CommandLine", "OnelabRun"};

template <class Words>
bool is_among(std::string_view word, const Words& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }
bool is_string(std::string_view token) { return token.starts_with('"') || token.starts_with('\''); }

// Removes and returns the first word, string or sign that is not in a comment.
std::string_view take_token(std::string_view& text) {
    while (!text.empty()) {
        const auto through = [&](std::string_view end, std::size_t from) {
            return std::min(text.find(end, from), text.size()) + end.size();
        };
        std::size_t length = std::find_if_not(text.begin(), text.end(), is_word_letter) - text.begin();
        if (is_string(text)) length = through(text.substr(0, 1), 1);
        const bool is_comment = text.starts_with("//") || text.starts_with("/*");
        if (is_comment) length = through(text[1] == '/' ? "\n" : "*/", 2);
        const std::string_view token = text.substr(0, std::max<std::size_t>(length, 1));
        text.remove_prefix(token.size());
        if (!is_comment && std::isspace(static_cast<unsigned char>(token.front())) == 0) return token;
    }
    return {};
}

// The file in `"a.geo";` or `("a.step")`; nothing if the name is computed.
std::optional<std::string_view> take_literal_name(std::string_view& text) {
    std::string_view token = take_token(text);
    if (token == "(" || token == "[" || token == "=") token = take_token(text);
    if (!is_string(token) || token.size() < 2) return std::nullopt;
    return token.substr(1, token.size() - 2);
}

class Fingerprint {
public:
    // Returns whether all inputs are known.
    bool add_script(const fs::path& path) {
        std::error_code ignored;
        if (!scripts_.insert(fs::weakly_canonical(path, ignored)).second) return true;
        std::string script;
        if (!add_file(path, &script)) return false;
        std::string_view text = script;
        for (auto word = take_token(text); !word.empty(); word = take_token(text)) {
            if (is_among(word, words_with_hidden_input)) return false;
            if (!is_among(word, words_before_a_file)) continue;
            const auto name = take_literal_name(text);
            if (!name) return false;
            const fs::path input = path.parent_path() / *name;
            const bool is_script = word == "Include" || input.extension() == ".geo";
            if (!(is_script ? add_script(input) : add_file(input))) return false;
        }
        const fs::path options = path.string() + ".opt";  // Gmsh reads it unasked
        return !fs::exists(options, ignored) || add_script(options);
    }

    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    bool add_file(const fs::path& path, std::string* copy = nullptr) {
        std::ifstream file(path, std::ios::binary);
        std::vector<char> chunk(hashed_at_once);
        while (file) {
            const std::size_t length = file.read(chunk.data(), hashed_at_once).gcount();
            hash_ = XXH3_64bits_withSeed(chunk.data(), length, hash_);
            if (copy != nullptr) copy->append(chunk.data(), length);
        }
        return file.eof();
    }

    std::set<fs::path> scripts_;
    std::uint64_t hash_ = 0;
};

}  // namespace

std::optional<std::uint64_t> geo_fingerprint(const fs::path& script) {
    Fingerprint fingerprint;
    if (!fingerprint.add_script(script)) return std::nullopt;
    return fingerprint.value();
}

}  // namespace bora
