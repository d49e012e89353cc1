#include "solver/statistics/profile.hpp"

#include <fmt/format.h>

#include <map>

#include "opencl/kernels/statistics/layout.h"
#include "solver/statistics/cell_groups.hpp"
#include "support/atomic_file.hpp"

namespace bora {
namespace {

using namespace kernels;  // NOLINT(google-build-using-namespace): the columns' names

// A cell's variables are its statistics and then its place.
constexpr int first_coordinate = STATISTIC_COUNT, variable_count = first_coordinate + 3;

struct Moment {
    const char* name;
    int first, second;
};

constexpr int u = MEAN_VELOCITY, v = u + 1, w = u + 2;
constexpr std::array<Moment, STATISTIC_COUNT - MOMENT_STRESSES> moments{
    {{"stress_xx", u, u},
     {"stress_yy", v, v},
     {"stress_zz", w, w},
     {"stress_xy", u, v},
     {"stress_yz", v, w},
     {"stress_xz", u, w},
     {"rms_pressure", MEAN_PRESSURE, MEAN_PRESSURE},
     {"rms_temperature", MEAN_TEMPERATURE, MEAN_TEMPERATURE}}};
constexpr std::array mean_names{"density",  "velocity_x",  "velocity_y",    "velocity_z",
                                "pressure", "temperature", "eddy_viscosity"};

// The means by volume of values of cells, for each group. All calls are collective.
struct Averager {
    const Communicator& world;
    const CellBoxes& boxes;
    const CellGroups& groups;
    std::vector<double> volumes = integral([](std::size_t) { return 1.0; });

    template <class Value>
    [[nodiscard]] std::vector<double> integral(Value value) const {
        std::vector<PreciseSum> own(groups.count);
        for (std::size_t cell = 0; cell < boxes.cells.size(); ++cell)
            own[groups.of_cell[cell]] += boxes.cells[cell].volume * value(cell);
        return world.sum(own);
    }

    template <class Value>
    [[nodiscard]] std::vector<double> mean(Value value) const {
        std::vector<double> means = integral(value);
        for (Index group = 0; group < groups.count; ++group) means[group] /= volumes[group];
        return means;
    }
};

// Takes the linear trend along an axis out of the departures. Across a bin, the mean shear would pass for a stress.
void remove_trend(const Averager& average, int axis, std::map<int, std::vector<double>>& departures) {
    const std::vector<double> offsets = departures[first_coordinate + axis];
    const auto spread = average.mean([&](std::size_t cell) { return offsets[cell] * offsets[cell]; });
    const double round_off = std::pow(1e-9 * (average.boxes.upper[axis] - average.boxes.lower[axis]), 2);
    for (auto& entry : departures) {
        std::vector<double>& values = entry.second;
        const auto trend = average.mean([&](std::size_t cell) { return offsets[cell] * values[cell]; });
        for (std::size_t cell = 0; cell < values.size(); ++cell) {
            const Index group = average.groups.of_cell[cell];
            if (spread[group] > round_off) values[cell] -= trend[group] / spread[group] * offsets[cell];
        }
    }
}

}  // namespace

void write_profile(const std::filesystem::path& path, const Fields& flow, const StatisticsSettings& settings,
                   const std::vector<double>& statistics) {
    const Communicator& world = flow.domain.world();
    const int dimension = flow.domain.mesh().dimension;
    std::vector<int> kept_axes;
    for (int axis = 0; axis < dimension; ++axis) {
        if (!std::ranges::binary_search(settings.homogeneous_axes, axis)) kept_axes.push_back(axis);
    }
    const CellBoxes boxes = measure_cell_boxes(world, flow.domain.mesh());
    const CellGroups groups = group_cells(world, boxes, settings.homogeneous_axes, kept_axes, settings.bins);
    const Averager average{world, boxes, groups};

    std::vector<std::vector<double>> means;
    std::map<int, std::vector<double>> departures;
    for (int variable = 0; variable < variable_count; ++variable) {
        const auto at = [&](std::size_t cell) {
            return variable < first_coordinate ? statistics[cell * STATISTIC_COUNT + variable]
                                               : boxes.cells[cell].center[variable - first_coordinate];
        };
        means.push_back(average.mean(at));
        if (variable < first_coordinate && (variable < u || variable > MEAN_TEMPERATURE)) continue;
        std::vector<double>& values = departures[variable] = std::vector<double>(boxes.cells.size());
        for (std::size_t cell = 0; cell < values.size(); ++cell)
            values[cell] = at(cell) - means.back()[groups.of_cell[cell]];
    }
    for (const int axis : groups.are_layers ? std::vector<int>() : kept_axes) remove_trend(average, axis, departures);

    std::vector<std::pair<std::string, std::vector<double>>> table;
    table.reserve(kept_axes.size() + 1 + variable_count);
    for (const int axis : kept_axes) table.emplace_back(std::string(1, "xyz"[axis]), means[first_coordinate + axis]);
    table.emplace_back("volume", average.volumes);
    for (int i = 0; i < MEAN_EDDY_VISCOSITY + (flow.has_eddies ? 1 : 0); ++i) {
        if (dimension == 3 || i != w) table.emplace_back(mean_names[i], means[i]);
    }
    for (int i = MOMENT_STRESSES; i < STATISTIC_COUNT; ++i) {
        const Moment& moment = moments[i - MOMENT_STRESSES];
        if (dimension == 2 && moment.second == w) continue;
        const std::vector<double>& first = departures[moment.first];
        const std::vector<double>& second = departures[moment.second];
        std::vector<double> values = average.mean(
            [&](std::size_t cell) { return statistics[cell * STATISTIC_COUNT + i] + first[cell] * second[cell]; });
        for (double& value : values) value = i < MOMENT_PRESSURE ? value : std::sqrt(value);
        table.emplace_back(moment.name, std::move(values));
    }

    if (!world.is_root()) return;
    std::string text;
    for (const auto& column : table) text += column.first + ',';
    text.back() = '\n';
    for (Index group = 0; group < groups.count; ++group) {
        if (average.volumes[group] == 0) continue;
        for (const auto& column : table) fmt::format_to(std::back_inserter(text), "{},", column.second[group]);
        text.back() = '\n';
    }
    write_atomically(path, text);
}

}  // namespace bora
