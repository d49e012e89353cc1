#include "solver/case/toml_text.hpp"

#include <toml++/toml.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include "support/error.hpp"

namespace bora {
namespace {

using Kind = Value::Kind;

constexpr const char* override_place = "--set";
constexpr std::size_t max_case_bytes = 1 << 22;
constexpr int max_key_parts = 16;

// toml++ limits the depth of brackets, but recurses without bound through a dotted key.
void require_short_keys(std::string_view text, const std::string& name) {
    int line = 1;
    int parts = 1;
    char closer = 0;  // of a string or a comment
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (closer == '"' && letter == '\\') {
            ++i;
        } else if (letter == '\n') {
            std::tie(line, parts, closer) = std::tuple(line + 1, 1, 0);
        } else if (closer != 0) {
            if (letter == closer) closer = 0;
        } else if (letter == '"' || letter == '\'' || letter == '#') {
            closer = letter == '#' ? '\n' : letter;
        } else if (std::string_view("=,+*/(").find(letter) != std::string_view::npos) {
            parts = 1;
        } else if (letter == '.' && ++parts > max_key_parts) {
            throw InputError("{}:{}: a key has too many parts; the limit is {}", name, line, max_key_parts);
        }
    }
}

std::string formatted(const toml::node& node) {
    std::ostringstream stream;
    stream << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
    return stream.str();
}

std::string in_quotes(const std::string& text) { return formatted(toml::value<std::string>(text)); }

// `source` is where the node's key stands, if it has one. It names no file if it is a word of --set.
Value convert(const toml::node& node, const toml::source_region& source) {
    Value value;
    if (const toml::table* table = node.as_table()) {
        std::vector<const toml::key*> keys;
        for (const auto& member : *table) keys.push_back(&member.first);
        std::ranges::sort(keys, [](const auto* a, const auto* b) { return a->source().begin < b->source().begin; });
        for (const toml::key* key : keys) value.add(key->str(), convert(*table->get(*key), key->source()));
    } else if (const toml::array* array = node.as_array()) {
        value.kind = Kind::list;
        for (const toml::node& item : *array) value.children.push_back(convert(item, item.source()));
    } else if (node.is_string()) {
        value = to_value(node.as_string()->get());
    } else if (node.is_boolean()) {
        value = to_value(node.as_boolean()->get());
    } else if (node.is_integer()) {
        value = to_value(static_cast<double>(node.as_integer()->get()));
    } else if (node.is_floating_point()) {
        value = to_value(node.as_floating_point()->get());
    } else {
        value = to_value(formatted(node));  // no key takes a date or a time of day as such
    }
    value.overridden = source.path == nullptr;
    value.place = value.overridden ? override_place : fmt::format("{}:{}", *source.path, source.begin.line);
    return value;
}

// Nothing unless `text` is TOML for exactly one key.
std::optional<Value> parse_assignment(const std::string& text) {
    require_short_keys(text, override_place);
    try {
        const toml::table table = toml::parse(text);
        if (table.size() == 1) return convert(table, {}).children.front();
    } catch (const toml::parse_error&) {
    }
    return std::nullopt;
}

Value parse_override_value(const std::string& text) {
    if (auto value = parse_assignment("value = " + text)) return *value;
    return {.kind = Kind::text, .text = text, .place = override_place, .overridden = true};
}

// `path` is a chain of tables, one for each part of a dotted key but the last.
void assign(Value& table, const std::string& table_name, const Value& path, Value value) {
    Value* existing = table.find(path.key);
    if (existing == nullptr) existing = &table.add(path.key, {.place = override_place});
    if (path.children.empty()) {
        value.key = path.key;
        *existing = std::move(value);
        return;
    }
    const std::string name = dotted(table_name, path.key);
    if (existing->kind != Kind::table) throw InputError("--set: {}: is not a table, so set it as a whole", name);
    existing->overridden = true;
    assign(*existing, name, path.children.front(), std::move(value));
}

bool is_table(const Value& value) { return value.kind == Kind::table; }

bool is_list_of_tables(const Value& value) {
    return value.kind == Kind::list && !value.children.empty() && std::ranges::all_of(value.children, is_table);
}

// The table's own keys under `header`, then the tables inside it.
std::string table_text(const Value& table, const std::string& name, const std::string& header) {
    std::string keys, inner_tables;
    for (const Value& child : table.children) {
        const std::string child_name = dotted(name, child.key);
        if (is_table(child)) {
            inner_tables += table_text(child, child_name, "[" + child_name + "]");
        } else if (is_list_of_tables(child)) {
            for (const Value& item : child.children) {
                inner_tables += table_text(item, child_name, "[[" + child_name + "]]");
            }
        } else {
            keys += fmt::format("{} = {}\n", dotted("", child.key), to_inline_toml(child));
        }
    }
    return (keys.empty() ? "" : fmt::format("{}\n{}\n", header, keys)) + inner_tables;
}

}  // namespace

Value read_toml(const std::filesystem::path& path) {
    const std::string name = path.string();
    std::ifstream file(path, std::ios::binary);
    file.peek();  // a folder opens, and fails only when read
    if (!file.is_open() || file.bad()) throw InputError("{}: cannot read the case: {}", name, std::strerror(errno));
    std::string text;
    for (std::array<char, 4096> chunk{}; file && text.size() <= max_case_bytes;) {
        text.append(chunk.data(), file.read(chunk.data(), chunk.size()).gcount());
    }
    if (text.size() > max_case_bytes) throw InputError("{}: is too long for a case; the limit is 4 MiB", name);
    require_short_keys(text, name);
    try {
        const toml::table table = toml::parse(text, name);
        Value document = convert(table, table.source());
        document.place = name;
        return document;
    } catch (const toml::parse_error& error) {
        throw InputError(
            "{}:{}:{}: {}. A case is TOML in UTF-8: text and formulas stand in straight quotes, numbers look like 0.5 "
            "or 1e5, and paths use /",
            name, error.source().begin.line, error.source().begin.column, error.description());
    }
}

void apply_override(Value& document, const std::string& word) {
    // A quoted key may itself hold "=".
    for (auto equals = word.find('='); equals != std::string::npos; equals = word.find('=', equals + 1)) {
        const auto path = word.starts_with('[') ? std::nullopt : parse_assignment(word.substr(0, equals) + " = 0");
        if (path) return assign(document, "", *path, parse_override_value(word.substr(equals + 1)));
    }
    throw InputError(R"(--set {}: expected KEY=VALUE, as in time.steps=20 or 'boundary."*".type=slip')", word);
}

std::string to_toml(const Value& document) {
    std::string text = table_text(document, "", "");
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
}

std::string to_inline_toml(const Value& value) {
    if (value.kind == Kind::text) return in_quotes(value.text);
    if (value.kind == Kind::number) return fmt::format("{}", value.number);
    if (value.kind == Kind::flag) return fmt::format("{}", value.flag);
    std::string items;
    for (const Value& child : value.children) {
        items += fmt::format("{}{}{}", items.empty() ? "" : ", ", is_table(value) ? dotted("", child.key) + " = " : "",
                             to_inline_toml(child));
    }
    return is_table(value) ? "{" + items + "}" : "[" + items + "]";
}

std::string dotted(const std::string& table, const std::string& key) {
    const auto is_bare = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    return (table.empty() ? "" : table + ".") +
           (!key.empty() && std::ranges::all_of(key, is_bare) ? key : in_quotes(key));
}

}  // namespace bora
