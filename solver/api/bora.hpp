// For other programs: load a case and step it. Under MPI, every rank makes the same calls.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace bora {

// It writes no files. Bad input and divergence throw a std::runtime_error that says why; under MPI, abort then.
class Session {
public:
    // The last two are as --set and --devices. It starts MPI, unless the program has.
    explicit Session(const std::filesystem::path& case_file, const std::vector<std::string>& settings = {},
                     const std::string& devices = "auto");
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    // Whether the case has converged, stalled or reached its end.
    [[nodiscard]] bool is_over() const;
    void step();

    // The present row of history.csv, by column: step, time, residual, cl and so on.
    [[nodiscard]] std::map<std::string, double> history() const;

    struct State {
        double density, pressure, temperature;
        std::array<double, 3> velocity;
    };

    // By name.
    [[nodiscard]] std::map<std::string, State> probes() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace bora
