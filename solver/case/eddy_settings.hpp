// What a run that resolves its eddies needs: ways to make them, and ways to watch them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/case/formula.hpp"
#include "support/index.hpp"

namespace bora {

// From a table, or else von Karman's model with `rms` and `length`.
struct InitialTurbulence {
    std::vector<std::pair<double, double>> table;  // k, rising, and E(k)
    std::optional<std::filesystem::path> file;     // that the table came from
    double rms = 0, length = 0;
    std::optional<double> largest_wavenumber;
    std::optional<Formula> envelope;
    GlobalIndex seed = 0;
    std::string origin;  // starts every message about it
};

struct InletTurbulence {
    std::array<Formula, 6> stresses;  // xx, yy, zz, xy, yz, xz
    Formula length;
    std::optional<Vec3> convection;  // in place of the mean of the velocity
    GlobalIndex seed = 0;
    std::string origin;
};

struct FlowRate {
    Vec3 bulk_velocity;
    std::string origin;
};

struct StatisticsSettings {
    double start = 0;
    std::vector<int> homogeneous_axes;  // rising; with none, there is no profile
    std::optional<GlobalIndex> bins;
};

// So many steps apart, so much time apart, or with neither only at the end.
struct Cadence {
    std::optional<GlobalIndex> steps;
    std::optional<double> interval;
};

struct PlaneSlice {
    std::string name, origin;
    Vec3 point, normal;
    Cadence cadence;
};

struct SampleLine {
    std::string name, origin;
    Vec3 from, to;
    Index points = 0;
    Cadence cadence;
};

enum class DerivedField { vorticity, q_criterion, dilatation };

}  // namespace bora
