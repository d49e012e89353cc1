#pragma once

#include <vector>

#include "mesh_io/transform.hpp"

namespace bora {

// A piece of the FW-H surface. The area points away from what it encloses.
struct Panel {
    Vec3 center, area;

    bool operator==(const Panel&) const = default;
};

// What a panel gives to the sound. With m the flow of mass through it, and U and rho the free stream's:
struct PanelSource {
    double mass = 0;  // m - rho U . area
    Vec3 force;       // on the fluid outside, plus m (u - U), less U * mass
};

// All that the way from the panels to an observer depends on.
struct Scene {
    // As it stands in a file of surface data.
    struct Numbers {
        double dimension = 3;  // of the mesh
        double sound_speed = 0, pressure = 0;
        Vec3 mach;
        double interval = 0;     // between the samples of an observer's signal
        Vec3 endless_axis;       // zero, or the unit vector along which the surface has no end: then the sound is 2D
        double scale = 1;        // of the sources
        double was_silent = 0;   // 1 if there was no source before time 0; otherwise the past is as the first sample
        double inner_share = 0;  // an observer around whom this share of the surface closes is inside it

        bool operator==(const Numbers&) const = default;
    } numbers;

    std::vector<Transform> images;  // the whole surface is these copies of the panels; each has its inverse among them
    std::vector<Panel> panels;      // this rank's run of them

    [[nodiscard]] bool is_flat() const { return numbers.endless_axis != Vec3{}; }
};

}  // namespace bora
