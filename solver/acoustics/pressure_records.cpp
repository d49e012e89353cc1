#include "solver/acoustics/pressure_records.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <numeric>

#include "solver/acoustics/interpolation.hpp"
#include "support/error.hpp"

namespace bora {
namespace {

constexpr std::size_t most_loaded = 1 << 23;  // samples

// No name has a comma in it.
std::vector<std::string_view> cells_of(std::string_view line) {
    std::vector<std::string_view> cells;
    for (std::size_t first = 0; first <= line.size(); first += cells.back().size() + 1)
        cells.push_back(line.substr(first, line.find(',', first) - first));
    return cells;
}

bool parse(std::string_view cell, double& number) {
    return std::from_chars(cell.data(), cell.data() + cell.size(), number).ec == std::errc();
}

}  // namespace

// Calls visit(record, time, pressure).
template <class Visit>
void PressureRecords::scan(std::size_t first, std::size_t end, Visit visit) const {
    std::ifstream file(path_);
    std::string line;
    std::getline(file, line);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; const std::string_view name : cells_of(line)) {
        if (name.ends_with(".pressure") || name.ends_with(".pressure\"")) columns.push_back(column);
        ++column;
    }
    if (columns.size() < starts_.size()) throw SystemError("cannot read {} back", path_.string());
    for (double time = 0, pressure = 0; std::getline(file, line);) {
        const auto cells = cells_of(line);
        if (!parse(cells[0], time)) continue;
        for (std::size_t i = first; i < end && columns[i] < cells.size(); ++i) {
            if (time >= starts_[i] && parse(cells[columns[i]], pressure)) visit(i, time, pressure);
        }
    }
}

PressureRecords::PressureRecords(std::filesystem::path path, std::vector<double> starts)
    : path_(std::move(path)), starts_(std::move(starts)), extents_(starts_.size()) {
    scan(0, starts_.size(), [&](std::size_t i, double time, double) {
        extents_[i] = {extents_[i].count == 0 ? time : extents_[i].first, time, extents_[i].count + 1};
    });
    const Extent longest = std::ranges::max(extents_, {}, &Extent::count);
    if (longest.count > 1) step_ = (longest.last - longest.first) / static_cast<double>(longest.count - 1);
}

std::size_t PressureRecords::length(std::size_t record) const {
    const Extent& extent = extents_[record];
    return extent.count < 4 ? 0 : static_cast<std::size_t>((extent.last - extent.first) / step_ + 1e-3) + 1;
}

std::vector<double> PressureRecords::signal(std::size_t record) {
    if (record >= first_loaded_ + loaded_.size()) {
        const std::size_t longest = std::ranges::max(extents_, {}, &Extent::count).count;
        first_loaded_ = record;
        loaded_.assign(std::min(1 + most_loaded / (longest + 1), extents_.size() - record), {});
        scan(record, record + loaded_.size(), [&](std::size_t i, double time, double pressure) {
            loaded_[i - record].times.push_back(time);
            loaded_[i - record].pressures.push_back(pressure);
        });
    }
    const auto& [times, pressures] = loaded_[record - first_loaded_];
    std::vector<double> signal(length(record));
    for (std::size_t i = 0, first = 0; i < signal.size(); ++i) {
        const double time = times.front() + static_cast<double>(i) * step_;
        while (first + 4 < times.size() && times[first + 2] < time) ++first;
        const auto weights = cubic_weights(std::span(times).subspan(first).first<4>(), time);
        for (std::size_t k = 0; k < 4; ++k) signal[i] += weights[k] * (pressures[first + k] - pressures.front());
    }
    const double sum = std::accumulate(signal.begin(), signal.end(), 0.0);
    for (double& pressure : signal) pressure -= sum / static_cast<double>(signal.size());
    return signal;
}

}  // namespace bora
