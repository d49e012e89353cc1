#include <cmath>

#include "mesh_io/vtu_writer.hpp"
#include "solver/bench/measures.hpp"

namespace bora {
namespace {

constexpr std::array palette{"#0b63b6", "#e07b00", "#2a8a43", "#b2182b", "#7b4fa6"};
constexpr double panel_width = 380, panel_height = 280, panel_top = 20;

struct Point {
    double x, y;
    std::string label;
};

struct Series {
    std::vector<Point> points;
    const char* colour;
    bool is_line;
};

// Logarithmic, from one power of ten to another.
struct Axis {
    double low = 99, high = -99;

    void cover(double value) {
        low = std::min(low, std::floor(std::log10(value)));
        high = std::max({high, std::ceil(std::log10(value)), low + 1});
    }
    [[nodiscard]] double share(double value) const { return (std::log10(value) - low) / (high - low); }
};

std::string text_at(double x, double y, std::string_view text, std::string_view style = "text-anchor='middle'") {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, style, escape_xml(text));
}

std::string panel(double left, const char* x_title, const char* y_title, const std::vector<Series>& all) {
    Axis across, up;
    for (const Series& series : all) {
        for (const Point& point : series.points) across.cover(point.x), up.cover(point.y);
    }
    const double bottom = panel_top + panel_height;
    const auto x_of = [&](double value) { return left + panel_width * across.share(value); };
    const auto y_of = [&](double value) { return bottom - panel_height * up.share(value); };
    std::string svg =
        text_at(left + panel_width / 2, bottom + 36, x_title) +
        text_at(-bottom + panel_height / 2, left - 48, y_title, "text-anchor='middle' transform='rotate(-90)'");
    for (auto power = static_cast<int>(across.low); power <= across.high; ++power) {
        const double value = std::pow(10, power);
        svg += fmt::format("<path d='M{:.1f} {}v{}' stroke='#ddd'/>", x_of(value), panel_top, panel_height) +
               text_at(x_of(value), bottom + 16, fmt::format("{:.4g}", value));
    }
    for (auto power = static_cast<int>(up.low); power <= up.high; ++power) {
        const double value = std::pow(10, power);
        svg += fmt::format("<path d='M{} {:.1f}h{}' stroke='#ddd'/>", left, y_of(value), panel_width) +
               text_at(left - 6, y_of(value) + 4, fmt::format("{:.4g}", value), "text-anchor='end'");
    }
    for (const auto& [points, colour, is_line] : all) {
        std::string line;
        for (const auto& [x, y, label] : points) {
            line += fmt::format("{:.1f},{:.1f} ", x_of(x), y_of(y));
            if (is_line) continue;
            svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'/>", x_of(x), y_of(y), colour) +
                   text_at(x_of(x) + 5, y_of(y) + 11, label, "font-size='9'");
        }
        if (is_line)
            svg += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'/>\n", line, colour);
    }
    return svg;
}

}  // namespace

std::string plot_as_svg(const std::vector<DeviceMeasures>& all) {
    std::vector<Series> throughputs, rooflines;
    std::string legend;
    double height = panel_top + panel_height + 60;
    for (const DeviceMeasures& measures : all) {
        const char* colour = palette[throughputs.size() % palette.size()];
        Series curve{{}, colour, true}, roof = curve, dots{{}, colour, false};
        for (const Throughput& at : measures.by_size) curve.points.push_back({at.cells, 1e-6 * at.residuals});
        const DeviceLimits& limits = measures.limits;
        for (const double intensity : {0.1, std::clamp(limits.operations / limits.bandwidth, 0.1, 100.0), 100.0})
            roof.points.push_back({intensity, 1e-9 * std::min(limits.operations, intensity * limits.bandwidth)});
        for (const KernelSpeed& kernel : measures.kernels) {
            dots.points.push_back({kernel.operations / kernel.bytes(), 1e-9 * kernel.operations / kernel.seconds,
                                   &measures == &all.back() ? kernel.name : ""});
        }
        throughputs.push_back(curve);
        rooflines.insert(rooflines.end(), {roof, dots});
        legend +=
            text_at(70, height, measures.device.label + ", " + measures.device.name, fmt::format("fill='{}'", colour));
        height += 16;
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='950' height='{}' font-family='sans-serif' font-size='12'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n{}{}{}</svg>\n",
        height, panel(70, "cells", "million cell residuals a second", throughputs),
        panel(545, "operations a byte", "GFLOP/s", rooflines), legend);
}

}  // namespace bora
