#include "solver/case/expression.hpp"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "support/error.hpp"
#include "support/suggest.hpp"

namespace bora {
namespace {

double natural_logarithm(double value) { return std::log(value); }

constexpr int max_nesting = 100;

int nesting_of(const std::string& text) {
    int depth = 0;
    int deepest = 0;
    for (const char letter : text) {
        depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        deepest = std::max(deepest, depth);
    }
    return deepest;
}

bool assigns(const mu::Parser& parser) {
    const mu::ParserByteCode& code = parser.GetByteCode();
    return std::any_of(code.GetBase(), code.GetBase() + code.GetSize(),
                       [](const mu::SToken& token) { return token.Cmd == mu::cmASSIGN; });
}

std::string explain(const mu::ParserError& error, const mu::Parser& parser, const std::string& text) {
    if (text.find("**") != std::string::npos) return "write a power as x^2";
    std::vector<std::string> names{"x", "y", "z", "t", "pi"};
    for (const auto& function : parser.GetFunDef()) names.push_back(function.first);
    const std::string word = error.GetToken().substr(0, error.GetToken().find_first_not_of(parser.ValidNameChars()));
    if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN || word.empty()) return error.GetMsg();
    if (std::ranges::count(names, word) > 0) return fmt::format("'(' must come straight after '{}'", word);
    const std::string hint = did_you_mean(word, names);
    return fmt::format("unknown name '{}'{}", word, hint.empty() ? "; the names are " + quoted_list(names) : hint);
}

}  // namespace

struct Expression::Compiled {
    mu::Parser parser;
    Vec3 point;
    double time = 0;
    std::mutex turn;

    void define_variables() {
        parser.DefineVar("x", &point.x);
        parser.DefineVar("y", &point.y);
        parser.DefineVar("z", &point.z);
        parser.DefineVar("t", &time);
    }

    // muParser's bulk mode would parse the text again on every call.
    void evaluate(std::span<const Vec3> points, double* values) {
        for (const Vec3 each : points) {
            point = each;
            *values++ = parser.Eval();
        }
    }
};

Expression::Expression(std::string text, const std::string& origin) : compiled_(std::make_unique<Compiled>()) {
    if (text.size() > max_length) {
        throw InputError("{}: the formula has {} characters, and the limit is {}", origin, text.size(), max_length);
    }
    if (const int depth = nesting_of(text); depth > max_nesting) {
        throw InputError("{}: the formula's brackets are {} deep, and the limit is {}", origin, depth, max_nesting);
    }
    std::ranges::replace(text, '\n', ' ');
    const auto mistake = [&](const std::string& why) { return InputError("{}: in \"{}\": {}", origin, text, why); };
    mu::Parser& parser = compiled_->parser;
    try {
        parser.ClearConst();  // muParser's own _pi has only 13 digits under GCC
        parser.DefineConst("pi", std::numbers::pi);
        parser.DefineFun("log", natural_logarithm);  // its base has changed between versions of muParser
        compiled_->define_variables();
        parser.SetExpr(text);
        parser.Eval();
        if (parser.GetNumResults() != 1) throw mistake("a comma only separates arguments; write decimals as 1.5");
        if (assigns(parser)) throw mistake("a formula cannot assign; compare with ==");
        for (const auto& variable : parser.GetUsedVar()) used_variables_ += variable.first;
    } catch (const mu::ParserError& error) {
        throw mistake(explain(error, parser, text));
    }
}

Expression::~Expression() = default;

bool Expression::uses_any(std::string_view variables) const {
    return used_variables_.find_first_of(variables) != std::string::npos;
}

std::vector<double> Expression::evaluate(std::span<const Vec3> points, double time) {
    const std::lock_guard lock(compiled_->turn);
    compiled_->time = time;
    if (!uses_any("xyz")) return std::vector<double>(points.size(), compiled_->parser.Eval());
    constexpr std::size_t batch = 32768;  // enough to repay a copy of the parser
    std::vector<double> values(points.size());
    if (points.size() <= batch) {
        compiled_->evaluate(points, values.data());
        return values;
    }
    std::vector<Compiled> copies((points.size() - 1) / batch + 1);
    for (Compiled& copy : copies) {
        copy.parser = compiled_->parser;
        copy.define_variables();
        copy.parser.Eval();  // parsing is not safe on several threads
        copy.time = time;
    }
#pragma omp parallel for
    for (std::size_t i = 0; i < copies.size(); ++i) {
        const auto rest = points.subspan(i * batch);
        copies[i].evaluate(rest.first(std::min(batch, rest.size())), &values[i * batch]);
    }
    return values;
}

}  // namespace bora
