#include "solver/case/formula.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "solver/case/expression.hpp"

namespace bora {
namespace {

using doctest::Contains;

double value_of(const std::string& text, Vec3 point = {3, 4, 5}, double time = 6) {
    return Formula(text, "origin").evaluate(std::array{point}, time).front();
}

TEST_CASE("a formula gives each of many points its own value") {
    std::vector<Vec3> points(100'000);
    std::vector<double> expected;
    for (Vec3& point : points) {
        point = {static_cast<double>(expected.size()), 2, 3};
        expected.push_back(point.x + 11);
    }
    CHECK(Formula("x + y * z + t", "here").evaluate(points, 5) == expected);
}

TEST_CASE("formulas follow the usual mathematics") {
    CHECK(value_of("x + 10*y + 100*z + 1000*t") == 6543);
    CHECK(value_of("pi") == std::numbers::pi);
    CHECK(value_of("-x^2") == -9);
    CHECK(value_of("-2^2") == -4);
    CHECK(value_of("2^x^2") == 512);
    CHECK(value_of("2^-1") == 0.5);
    CHECK(value_of("log(exp(x))") == doctest::Approx(3));
    CHECK(value_of("x == 3 && y <= 4 && z != 0 ? max(x, y, z) : 0") == 5);
    CHECK(value_of("x +\r\n\ty") == 7);
}

TEST_CASE("a formula gives each point its value, at each time anew") {
    const std::array<Vec3, 2> points{{{1, 0, 0}, {2, 0, 0}}};
    const Formula moving("x + t", "origin");
    CHECK(moving.varies_in_time());
    CHECK(moving.evaluate(points, 10) == std::vector<double>{11, 12});
    CHECK(Formula(moving).evaluate(points, 20) == std::vector<double>{21, 22});
    CHECK(Formula("t", "origin").evaluate(points, 5) == std::vector<double>{5, 5});
    CHECK(Formula(7).evaluate(points, 0) == std::vector<double>{7, 7});
    CHECK_FALSE(Formula("tan(x)", "origin").varies_in_time());
}

TEST_CASE("mistakes in formulas are named") {
    CHECK_THROWS_WITH(value_of("x = 1"), Contains("=="));
    CHECK_THROWS_WITH(value_of("1,5"), Contains("1.5"));
    CHECK_THROWS_WITH(value_of("x**2"), Contains("x^2"));
    CHECK_THROWS_WITH(value_of("sqr(x)"), Contains("did you mean 'sqrt'"));
    CHECK_THROWS_WITH(value_of("_pi"), Contains("did you mean 'pi'"));
    CHECK_THROWS_WITH(value_of("(x"), Contains("origin: "));
    CHECK_THROWS_WITH(value_of(""), Contains("origin: "));
    CHECK_THROWS_WITH(value_of("1/(x - 3)"), "origin: must be finite, but is inf at (3, 4, 5)");
    CHECK_THROWS_WITH(static_cast<void>(Formula("x - t", "origin").evaluate_positive(std::array{Vec3{1, 0, 0}}, 1)),
                      "origin: must be above 0, but is 0 at (1, 0, 0) when t = 1");

    const std::string longest = std::string(Expression::max_length - 1, ' ') + "x";
    CHECK(value_of(longest) == 3);
    CHECK_THROWS_WITH(value_of(longest + " "), Contains("limit is 4000"));
}

}  // namespace
}  // namespace bora
