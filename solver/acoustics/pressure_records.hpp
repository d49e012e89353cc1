#pragma once

#include <filesystem>
#include <vector>

namespace bora {

// The pressure columns of observers.csv or probes.csv, each from its own time on, at one even step.
class PressureRecords {
public:
    PressureRecords(std::filesystem::path path, std::vector<double> starts);

    [[nodiscard]] double step() const { return step_; }
    [[nodiscard]] std::size_t length(std::size_t record) const;

    // Without its mean. Ask in order: the file is read for a few records at a time, to bound the memory.
    [[nodiscard]] std::vector<double> signal(std::size_t record);

private:
    struct Extent {
        double first = 0, last = 0;
        std::size_t count = 0;
    };
    struct Samples {
        std::vector<double> times, pressures;
    };

    template <class Visit>
    void scan(std::size_t first, std::size_t end, Visit visit) const;

    std::filesystem::path path_;
    std::vector<double> starts_;
    std::vector<Extent> extents_;
    double step_ = 1;
    std::size_t first_loaded_ = 0;
    std::vector<Samples> loaded_;
};

}  // namespace bora
