#include "solver/bench/energy.hpp"

#include <fstream>

namespace bora {
namespace {

namespace fs = std::filesystem;

template <class Value>
std::optional<Value> first_word_of(const fs::path& file) {
    Value value{};
    return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

}  // namespace

EnergyMeter::EnergyMeter(const fs::path& classes) {
    const auto add = [&](const fs::path& file, const fs::path& range) {
        if (const auto start = first_word_of<double>(file))
            counters_.push_back({file, *start, first_word_of<double>(range).value_or(0)});
    };
    std::error_code absent;
    for (const fs::path& zone : fs::directory_iterator(classes / "powercap", absent)) {
        const bool is_twin = zone.filename().string().find("mmio") != std::string::npos;
        if (!is_twin && first_word_of<std::string>(zone / "name").value_or("").starts_with("package"))
            add(zone / "energy_uj", zone / "max_energy_range_uj");
    }
    if (!counters_.empty()) return;
    for (const fs::path& chip : fs::directory_iterator(classes / "hwmon", absent)) add(chip / "energy1_input", {});
}

std::optional<double> EnergyMeter::joules() const {
    if (counters_.empty()) return {};
    double sum = 0;
    for (const auto& [file, start, range] : counters_) {
        const double now = first_word_of<double>(file).value_or(start);
        sum += now - start + (now < start ? range : 0);
    }
    return 1e-6 * sum;
}

}  // namespace bora
