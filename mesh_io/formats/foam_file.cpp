#include "mesh_io/formats/foam_file.hpp"

namespace bora {
namespace {

constexpr GlobalIndex longest_uniform_list = 2 * max_cell_faces;  // all its faces are one cell's

}  // namespace

FoamFile::FoamFile(const MeshPath& path) : TokenFile(path, Comments::as_in_c) {
    if (peek() != 'F') return;
    if (word() != "FoamFile") fail("expected the FoamFile header");
    auto header = dictionary();
    class_name_ = header["class"];
    if (header["format"] != "binary") return;
    const auto states = [&](const char* word) { return header["arch"].find(word) != std::string::npos; };
    encode_as({states("label=64") ? 8 : 4, states("scalar=32") ? 4 : 8, states("MSB")});
}

std::map<std::string, std::string> FoamFile::dictionary() {
    std::map<std::string, std::string> entries;
    expect('{');
    while (!take('}')) {
        if (take(';')) continue;
        std::string& value = entries[std::string(word())];
        if (take('{')) {
            skip_bracket();
            continue;
        }
        for (bool is_first = true; !take(';'); is_first = false) {
            if (take('(') || take('{')) {
                skip_bracket();
            } else if (const std::string_view text = word(); is_first) {
                value = text;
            }
        }
    }
    return entries;
}

// A list that a person has written may lack its count.
GlobalIndex FoamFile::count_items() {
    const Position start = position();
    expect('(');
    GlobalIndex words = 0;
    GlobalIndex brackets = 0;
    while (!take(')')) {
        if (take('(') || take('{')) {
            skip_bracket();
            ++brackets;
        } else {
            word();
            ++words;
        }
    }
    seek(start);
    return brackets > 0 ? brackets : words;
}

GlobalIndex FoamFile::open_list(GlobalIndex item_bytes, const char* items) {
    count_ = plausible_count(peek() == '(' ? count_items() : text_integer(), item_bytes, items);
    is_open_ = take('(');
    if (!is_open_ && count_ > 0) fail_at_token("'('");  // an empty binary list has no brackets
    return count_;
}

void FoamFile::close_list(GlobalIndex bytes_left) {
    if (!is_open_) return;
    if (!is_binary() && bytes_left > 0) return skip_bracket();
    skip_bytes(bytes_left);
    expect(')');
}

GlobalIndex FoamFile::open_labels() {
    const Position start = position();
    uniform_label_.reset();
    if (peek() != '(') {
        count_ = text_integer();
        if (count_ >= 0 && count_ <= longest_uniform_list && take('{')) {
            uniform_label_ = integer();
            expect('}');
            return count_;
        }
    }
    seek(start);
    return open_list(least_integer_bytes(), "labels");
}

std::vector<GlobalIndex> FoamFile::labels(Range part) {
    std::vector<GlobalIndex> values(part.size(), uniform_label_.value_or(0));
    if (uniform_label_) return values;
    skip_integers(part.first);
    for (GlobalIndex& value : values) value = integer();
    close_list((count_ - part.end) * least_integer_bytes());
    return values;
}

}  // namespace bora
