#include "solver/case/formula.hpp"

#include <cmath>
#include <utility>

#include "solver/case/expression.hpp"
#include "support/error.hpp"

namespace bora {

Formula::Formula(std::string text, std::string origin)
    : expression_(std::make_shared<Expression>(std::move(text), origin)),
      origin_(std::move(origin)),
      varies_in_time_(expression_->uses_any("t")) {
    if (expression_->uses_any("xyzt")) return;
    constant_ = evaluate(std::array{Vec3{}}, 0).front();
    expression_.reset();
}

std::vector<double> Formula::evaluate(std::span<const Vec3> points, double time) const {
    auto values = expression_ ? expression_->evaluate(points, time) : std::vector<double>(points.size(), constant_);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::isfinite(values[i])) refuse(values[i], points[i], time, "finite");
    }
    return values;
}

std::vector<double> Formula::evaluate_positive(std::span<const Vec3> points, double time) const {
    auto values = evaluate(points, time);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] <= 0) refuse(values[i], points[i], time, "above 0");
    }
    return values;
}

bool Formula::varies_in_space() const { return expression_ && expression_->uses_any("xyz"); }

void Formula::refuse(double value, Vec3 point, double time, const char* requirement) const {
    const std::string where = varies_in_space() ? " at " + to_text(point) : "";
    const std::string when = varies_in_time_ ? fmt::format(" when t = {:.6g}", time) : "";
    throw InputError("{}: must be {}, but is {:.6g}{}{}", origin_, requirement, value, where, when);
}

}  // namespace bora
