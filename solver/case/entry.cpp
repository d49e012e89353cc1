#include "solver/case/entry.hpp"

#include <cmath>

#include "solver/case/expression.hpp"
#include "solver/case/toml_text.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"

namespace bora {

using Kind = Value::Kind;

void Entry::refuse(const std::string& why) const { throw InputError("{}: {}", origin(), why); }

void Entry::require_kind(Kind kind, const std::string& expected) const {
    if (value_->kind == kind) return;
    refuse(fmt::format("expected {}, not {}{}", expected, is_text() ? "the text " : "", to_inline_toml(*value_)));
}

bool Entry::flag() const {
    require_kind(Kind::flag, "true or false");
    return value_->flag;
}

const std::string& Entry::text() const {
    require_kind(Kind::text, "text in quotes");
    return value_->text;
}

void Entry::require_within(Limits limits, double number) const {
    if (!std::isfinite(number)) refuse(fmt::format("must be finite, not {}", number));
    if (limits.excludes_low && number <= limits.low)
        refuse(fmt::format("must be above {}, not {}", limits.low, number));
    if (number < limits.low) refuse(fmt::format("must be at least {}, not {}", limits.low, number));
    if (number > limits.high) refuse(fmt::format("must be at most {}, not {}", limits.high, number));
}

double Entry::number(Limits limits) const {
    require_kind(Kind::number, "a number such as 0.5 or 1e5");
    require_within(limits, value_->number);
    return value_->number;
}

GlobalIndex Entry::whole_number(double low, double high) const {
    require_kind(Kind::number, "a whole number");
    const double whole = number({low, high});
    if (whole != std::floor(whole)) refuse(fmt::format("expected a whole number, not {}", whole));
    return static_cast<GlobalIndex>(whole);
}

std::vector<Entry> Entry::items() const {
    require_kind(Kind::list, "a list in [ ]");
    std::vector<Entry> items;
    for (Value& item : value_->children) items.emplace_back(item, name_);
    return items;
}

std::vector<Entry> Entry::components(int dimension) const {
    std::vector<Entry> entries = items();
    if (dimension == 2 && entries.size() == 3) {
        if (!entries.back().is_zero()) refuse("the mesh is 2D, so the third entry must be 0 or left out");
        entries.pop_back();
    }
    const Index count = count_of(entries);
    if (dimension == unknown_dimension) {
        if (count != 2 && count != 3) refuse(fmt::format("expected 2 or 3 entries, not {}", count));
    } else if (count != dimension) {
        refuse(fmt::format("the mesh is {0}D, so expected {0} entries, not {1}", dimension, count));
    }
    return entries;
}

Vec3 Entry::vector(int dimension) const {
    Vec3 vector;
    for (int axis = 0; const Entry& component : components(dimension)) vector[axis++] = component.number();
    return vector;
}

std::filesystem::path Entry::path(const std::filesystem::path& case_folder) const {
    if (text().empty()) refuse("the path is empty");
    const auto path =
        std::filesystem::absolute(value_->overridden ? std::filesystem::path(text()) : case_folder / text());
    // Only the folder is resolved: a link's own name tells the file's format.
    std::error_code failure;
    const auto folder = std::filesystem::weakly_canonical(path.parent_path(), failure);
    value_->text = failure ? path : folder / path.filename();
    return value_->text;
}

const std::string& Entry::choice(const Names& names) const {
    const std::string choices = quoted_list(names);
    require_kind(Kind::text, "one of " + choices);
    if (std::ranges::count(names, text()) == 0)
        refuse(fmt::format("'{}' is not one of {}{}", text(), choices, did_you_mean(text(), names)));
    return text();
}

Formula Entry::formula(std::string_view variables, Limits limits) const {
    if (!is_text()) {
        require_kind(Kind::number, "a number or a formula in quotes");
        return number(limits);
    }
    Expression expression(text(), origin());
    for (const char* variable : {"x", "y", "z", "t"}) {
        if (expression.uses_any(variable) && variables.find(variable) == std::string_view::npos) {
            refuse(fmt::format("cannot use {} here: this is a formula in {}", variable,
                               variables == "t" ? "t alone" : "x, y and z alone"));
        }
    }
    if (!expression.uses_any("xyzt")) require_within(limits, expression.evaluate(std::array{Vec3{}}, 0).front());
    return {text(), origin()};
}

VectorFormula Entry::vector_formula(std::string_view variables, int dimension) const {
    VectorFormula vector;
    for (int axis = 0; const Entry& component : components(dimension)) vector[axis++] = component.formula(variables);
    return vector;
}

}  // namespace bora
