#include "solver/report/sheet.hpp"

#include <xxhash.h>

namespace bora {
namespace {

constexpr std::size_t most_polygons = 150000;
constexpr double finest_spacing = 1.0 / 4096;  // of the focus's size, near it
constexpr double growth = 1.2;

}  // namespace

GlobalIndex Sheet::key_of(Vec3 point) const {
    if (is_thinned()) {
        point = (point - focus_.center()) / (norm(focus_.size()) / 2);
        for (int axis = 0; axis < 3; ++axis) point[axis] = std::floor(std::asinh(point[axis]) / spacing_ + 0.25);
    }
    return static_cast<GlobalIndex>(XXH3_64bits(&point, sizeof point));
}

void Sheet::keep(std::span<const Vec3> corners, std::span<const double> own_values) {
    distinct_.clear();
    for (const Vec3& corner : corners) {
        const GlobalIndex key = key_of(corner);
        if (std::ranges::none_of(distinct_, [&](const auto& other) { return other.first == key; }))
            distinct_.emplace_back(key, corner);
    }
    if (distinct_.size() < 3) return;
    for (const auto& [key, corner] : distinct_) {
        const auto [entry, is_new] = numbers_.try_emplace(key, points.size());
        if (is_new) points.push_back(corner);
        polygons.values.push_back(entry->second);
    }
    polygons.end_row();
    values.insert(values.end(), own_values.begin(), own_values.end());
}

void Sheet::add(std::span<const Vec3> corners, std::span<const double> own_values) {
    keep(corners, own_values);
    if (polygons.size() <= most_polygons) return;
    while (polygons.size() > most_polygons * 3 / 4) coarsen();
}

void Sheet::coarsen() {
    Sheet coarser(focus_, field_count_);
    coarser.spacing_ = std::max(finest_spacing, growth * spacing_);
    std::vector<Vec3> corners;
    for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
        corners.clear();
        for (const std::uint32_t point : polygons[polygon]) corners.push_back(points[point]);
        coarser.keep(corners, std::span(values).subspan(polygon * field_count_, field_count_));
    }
    *this = std::move(coarser);
}

}  // namespace bora
