#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solver/case/entry.hpp"
#include "solver/case/value.hpp"

namespace bora {

// What one reading of a document has learnt.
struct Ledger {
    std::map<std::string, Names> known_keys;  // by table
    std::optional<std::string> first_complaint;
    std::list<Value> idle_defaults;  // those that do not apply, and so stay out of the document
};

// A view of one table. Asking for a key is what makes it known, and a default that applies is written into the
// document. So ask for every key in every case, through only_if() where it may have no effect.
class Table {
public:
    Table(Value& value, std::string name, Ledger& ledger) : value_(&value), name_(std::move(name)), ledger_(&ledger) {}

    // The same table. Unless `applies`, it hands out only defaults, and a key given there has no effect for `reason`.
    [[nodiscard]] Table only_if(bool applies, const std::string& reason) const;

    [[nodiscard]] bool has(const std::string& key) const { return value_->find(key) != nullptr; }
    [[nodiscard]] Names keys() const;

    [[nodiscard]] Table table(const std::string& key) const;  // empty if absent
    [[nodiscard]] std::vector<Table> tables(const std::string& key) const;

    [[nodiscard]] std::optional<Entry> optional(const std::string& key) const;
    [[nodiscard]] std::optional<Entry> required(const std::string& key, const std::string& advice) const;

    template <class Default>
    [[nodiscard]] Entry get(const std::string& key, const Default& fallback) const {
        return get_value(key, to_value(fallback));
    }

    // Refuses the two together, unless --set gave just one: that one replaces the other.
    void exclusive(const std::string& key, const std::string& other) const;

    // For what a misspelt key might explain, such as a missing one: finish() reports it if no key is unknown.
    void complain(const std::string& why) const;

    // On the whole document, after all reading. Throws for an unknown key, a complaint or a key without effect.
    void finish() const;

    [[nodiscard]] Entry as_entry() const { return {*value_, name_}; }

private:
    [[nodiscard]] Entry get_value(const std::string& key, Value fallback) const;
    [[nodiscard]] Table inner(Value& value, const std::string& key) const;
    void refuse_unused(bool known) const;
    [[nodiscard]] std::string likely_intent(const Value& unknown) const;

    Value* value_;
    std::string name_;
    Ledger* ledger_;
    std::string idle_reason_;
};

// The default for a vector key.
inline std::vector<double> entries_of(Vec3 vector, int dimension) {
    return dimension == 2 ? std::vector{vector.x, vector.y} : std::vector{vector.x, vector.y, vector.z};
}

}  // namespace bora
