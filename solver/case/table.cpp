#include "solver/case/table.hpp"

#include "solver/case/toml_text.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"

namespace bora {

using Kind = Value::Kind;

Table Table::only_if(bool applies, const std::string& reason) const {
    Table view = *this;
    if (!applies && idle_reason_.empty()) view.idle_reason_ = reason;
    return view;
}

Names Table::keys() const {
    Names keys;
    for (const Value& child : value_->children) keys.push_back(child.key);
    return keys;
}

Table Table::inner(Value& value, const std::string& key) const {
    Table view(value, dotted(name_, key), *ledger_);
    view.idle_reason_ = idle_reason_;
    return view;
}

Table Table::table(const std::string& key) const {
    const std::string name = dotted(name_, key);
    get_value(key, {}).require_kind(Kind::table, fmt::format("a table, with its keys under [{}]", name));
    return inner(idle_reason_.empty() ? *value_->find(key) : ledger_->idle_defaults.back(), key);
}

std::vector<Table> Table::tables(const std::string& key) const {
    std::vector<Table> tables;
    if (const auto list = optional(key)) {
        const std::string expected = fmt::format("tables headed [[{}]]", dotted(name_, key));
        list->require_kind(Kind::list, expected);
        for (Value& item : value_->find(key)->children) {
            tables.push_back(inner(item, key));
            tables.back().as_entry().require_kind(Kind::table, expected);
        }
    }
    return tables;
}

std::optional<Entry> Table::optional(const std::string& key) const {
    Names& known = ledger_->known_keys[name_];
    if (std::ranges::count(known, key) == 0) known.push_back(key);
    Value* value = value_->find(key);
    if (value == nullptr) return std::nullopt;
    if (!idle_reason_.empty()) {
        value->idle_reason = idle_reason_;
        return std::nullopt;
    }
    value->used = true;
    return Entry(*value, dotted(name_, key));
}

std::optional<Entry> Table::required(const std::string& key, const std::string& advice) const {
    if (!has(key)) complain(fmt::format("'{}' is missing; {}", key, advice));
    return optional(key);
}

Entry Table::get_value(const std::string& key, Value fallback) const {
    if (const auto given = optional(key)) return *given;
    fallback.place = value_->place;
    fallback.used = true;
    Value& stored = idle_reason_.empty() ? value_->add(key, std::move(fallback))
                                         : ledger_->idle_defaults.emplace_back(std::move(fallback));
    return {stored, dotted(name_, key)};
}

void Table::exclusive(const std::string& key, const std::string& other) const {
    if (!idle_reason_.empty() || !has(key) || !has(other)) return;
    const bool key_is_set = value_->find(key)->overridden;
    if (key_is_set == value_->find(other)->overridden) {
        optional(key)->refuse(fmt::format("conflicts with {}; give one of the two", dotted(name_, other)));
    }
    value_->remove(key_is_set ? other : key);
}

void Table::complain(const std::string& why) const {
    if (idle_reason_.empty() && !ledger_->first_complaint) ledger_->first_complaint = as_entry().origin() + ": " + why;
}

void Table::finish() const {
    refuse_unused(false);
    if (ledger_->first_complaint) throw InputError("{}", *ledger_->first_complaint);
    refuse_unused(true);
}

void Table::refuse_unused(bool known) const {
    for (Value& child : value_->children) {
        const Table view = inner(child, child.key);
        if (!child.used) {
            if (known) view.as_entry().refuse("has no effect, since " + child.idle_reason);
            if (child.idle_reason.empty()) view.as_entry().refuse("unknown key; " + likely_intent(child));
        } else if (child.kind == Kind::table) {
            view.refuse_unused(known);
        } else {
            for (Value& item : child.children) {
                if (item.kind == Kind::table) inner(item, child.key).refuse_unused(known);
            }
        }
    }
}

std::string Table::likely_intent(const Value& unknown) const {
    const Names& keys_here = ledger_->known_keys[name_];
    const auto near_here = closest(unknown.key, keys_here);
    Names all_keys;
    for (const auto& [table, keys] : ledger_->known_keys) all_keys.insert(all_keys.end(), keys.begin(), keys.end());
    const auto sought_elsewhere = near_here ? unknown.key : closest(unknown.key, all_keys);

    Names guesses;
    if (near_here) guesses.push_back(dotted(name_, *near_here));
    for (const auto& [table, keys] : ledger_->known_keys) {
        if (std::ranges::count(keys, sought_elsewhere) > 0) guesses.push_back(dotted(table, *sought_elsewhere));
    }
    if (unknown.kind == Kind::table && name_.starts_with("boundary.")) {
        guesses = {dotted("boundary", value_->key + "." + unknown.key)};  // a name with a dot needs quotes
    }
    if (guesses.empty()) return "the keys here are " + quoted_list(keys_here);
    return fmt::format("did you mean {}?", quoted_list(guesses, " or "));
}

}  // namespace bora
