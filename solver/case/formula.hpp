#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/vec3.hpp"

namespace bora {

class Expression;

// A number, or an expression in x, y, z, t and pi.
class Formula {
public:
    Formula(double constant = 0) : constant_(constant) {}  // NOLINT(google-explicit-constructor): a number is one

    // `origin` starts every message about it, as in "case.toml:12: initial.pressure". Throws InputError on bad syntax.
    Formula(std::string text, std::string origin);

    // A value for each point. Throws InputError, with the place, where one is not finite.
    [[nodiscard]] std::vector<double> evaluate(std::span<const Vec3> points, double time) const;

    // The same for a quantity such as pressure, which must also be above zero.
    [[nodiscard]] std::vector<double> evaluate_positive(std::span<const Vec3> points, double time) const;

    [[nodiscard]] std::optional<double> constant() const {
        return expression_ ? std::nullopt : std::optional(constant_);
    }
    [[nodiscard]] bool varies_in_space() const;
    [[nodiscard]] bool varies_in_time() const { return varies_in_time_; }

private:
    [[noreturn]] void refuse(double value, Vec3 point, double time, const char* requirement) const;

    double constant_ = 0;
    std::shared_ptr<Expression> expression_;  // none for a constant
    std::string origin_ = "a formula";
    bool varies_in_time_ = false;
};

using VectorFormula = std::array<Formula, 3>;  // z is 0 in 2D

}  // namespace bora
