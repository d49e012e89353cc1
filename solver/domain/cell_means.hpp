#pragma once

#include <functional>

#include "mesh_io/spread.hpp"

namespace bora {

// Any number of values for each of the points, in any order that it keeps.
using PointValues = std::function<std::vector<double>(std::span<const Vec3> points)>;

// The plain mean over the corners of the rule, in the cells or faces that have these centres and spreads.
inline std::vector<double> mean_at_corners(MeanRule rule, std::span<const Vec3> centers,
                                           std::span<const Spread> spreads, const PointValues& values_at) {
    std::vector<double> means;
    std::vector<Vec3> points(centers.size());
    for (int corner = 0; corner < rule.corners(); ++corner) {
        for (std::size_t i = 0; i < points.size(); ++i) points[i] = rule.corner(centers[i], spreads[i], corner);
        const std::vector<double> values = values_at(points);
        means.resize(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) means[i] += values[i] / rule.corners();
    }
    return means;
}

// Their means to third order or, without spreads, their values at the centres.
inline std::vector<double> means_of(MeanRule rule, std::span<const Vec3> centers, std::span<const Spread> spreads,
                                    const PointValues& values_at) {
    std::vector<double> values = values_at(centers);
    if (spreads.empty()) return values;
    const std::vector<double> around = mean_at_corners(rule, centers, spreads, values_at);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = rule.mean(values[i], around[i]);
    return values;
}

}  // namespace bora
