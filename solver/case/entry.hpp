#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/case/formula.hpp"
#include "solver/case/value.hpp"
#include "support/index.hpp"

namespace bora {

// The numbers that a key takes. None takes NaN or infinity.
struct Limits {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool excludes_low = false;
};

constexpr Limits above(double low) { return {.low = low, .excludes_low = true}; }
constexpr Limits positive = above(0);

constexpr int unknown_dimension = 0;  // before the mesh is read, vectors may have two or three entries
constexpr double largest_whole_number = 1e15;

using Names = std::vector<std::string>;

// One key's value, or one item of its list. Each conversion throws InputError if the value does not fit.
class Entry {
public:
    Entry(Value& value, std::string name) : value_(&value), name_(std::move(name)) {}

    [[nodiscard]] std::string origin() const { return value_->place + ": " + name_; }
    [[noreturn]] void refuse(const std::string& why) const;
    void require_kind(Value::Kind kind, const std::string& expected) const;

    [[nodiscard]] bool is_text() const { return value_->kind == Value::Kind::text; }
    [[nodiscard]] bool is_list() const { return value_->kind == Value::Kind::list; }
    [[nodiscard]] bool is_zero() const { return value_->kind == Value::Kind::number && value_->number == 0; }

    [[nodiscard]] bool flag() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] double number(Limits limits = {}) const;
    [[nodiscard]] GlobalIndex whole_number(double low, double high = largest_whole_number) const;
    [[nodiscard]] std::vector<Entry> items() const;
    [[nodiscard]] Vec3 vector(int dimension) const;

    // Makes the path absolute, in the document too. One from --set is relative to the working folder.
    [[nodiscard]] std::filesystem::path path(const std::filesystem::path& case_folder) const;

    [[nodiscard]] const std::string& choice(const Names& names) const;

    template <class Meaning>
    [[nodiscard]] Meaning meaning(const std::vector<std::pair<std::string, Meaning>>& options) const {
        Names names(options.size());
        std::ranges::transform(options, names.begin(), [](const auto& option) { return option.first; });
        return options[std::ranges::find(names, choice(names)) - names.begin()].second;
    }

    // `variables` are the letters that the formula may use. A constant is held to `limits` here and now.
    [[nodiscard]] Formula formula(std::string_view variables, Limits limits = {}) const;
    [[nodiscard]] VectorFormula vector_formula(std::string_view variables, int dimension) const;

private:
    void require_within(Limits limits, double number) const;
    [[nodiscard]] std::vector<Entry> components(int dimension) const;

    Value* value_;
    std::string name_;
};

}  // namespace bora
