#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace bora {

// Reads the energy counters that Linux offers and this user may read: each package under powercap (RAPL) or, without
// those, each of hwmon's.
class EnergyMeter {
public:
    explicit EnergyMeter(const std::filesystem::path& classes = "/sys/class");

    // Since construction; none without a counter.
    [[nodiscard]] std::optional<double> joules() const;

private:
    struct Counter {
        std::filesystem::path file;
        double start = 0, range = 0;  // in microjoules; it wraps at the range
    };

    std::vector<Counter> counters_;
};

}  // namespace bora
