#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "support/vec3.hpp"

namespace bora {

struct Observer {
    std::string name;
    Vec3 position;
    std::string origin;  // starts every message about it
    std::string group;   // its arc or sphere, if any
    std::optional<double> angle;
};

// What is made of the sound. It can change without a new run.
struct Listening {
    std::vector<Observer> observers;
    double start = 0;
    std::vector<double> window;  // the coefficients of a sum of cosines
    int segments = 4;
    bool wav = true;
};

// The surface of the Ffowcs Williams-Hawkings integral.
struct NoiseSurface {
    using Names = std::vector<std::string>;  // of boundaries, or of tagged faces inside the mesh
    struct Box {
        Vec3 lower, upper;
    };
    struct Cone {
        Vec3 from, to;
        double first_radius, last_radius;
    };
    struct Sphere {
        Vec3 center;
        double radius;
    };

    std::variant<Names, Box, Cone, Sphere> shape;
    std::string origin;
    int cap_count = 1;
    double cap_length = 0;  // from the last cap back to the first
    std::vector<int> mirrors;
    bool may_be_open = false;
    std::optional<double> span, interval;
    bool is_saved = false;
};

struct Acoustics {
    std::optional<NoiseSurface> surface;  // without one, there are only the probes' spectra
    Listening listening;
};

class Table;
Listening read_listening(const Table& acoustics, int dimension, bool has_surface);

// That part of a case file alone, with the words of --set. Throws InputError.
Listening read_listening(const std::filesystem::path& case_path, const std::vector<std::string>& overrides,
                         int dimension);

}  // namespace bora
