#pragma once

#include <complex>

#include "solver/case/case.hpp"
#include "solver/domain/domain.hpp"

namespace bora {

// One inlet's synthetic turbulence on one subdomain: frozen random modes that the mean flow carries in, after Shur,
// Spalart, Strelets and Travin (2014). It is a function of place and time alone, so it has no state to save.
struct InletEddies {
    using Array = DeviceArray<kernels::scalar>;

    // A mode's share of the net flow through the whole inlet, which would send plane waves of sound downstream.
    struct Leak {
        std::complex<double> amplitude;
        double frequency;
    };

    Device& device;
    IndexRange range;  // in the subdomain's boundary_faces
    int modes_a_shell;
    Array modes, faces;
    DeviceArray<float> amplitudes;
    std::vector<Leak> leaks;

    // Sets this inlet's velocities in `givens` to those in `means` plus the eddies'. Both arrays are packed, with
    // `length` components for each boundary face, the velocity first.
    void stir(double time, int length, const Array& means, Array& givens) const;
};

// Collective. For each subdomain, the turbulent inlets of which it has faces.
std::vector<std::vector<InletEddies>> make_inlet_eddies(const Domain& domain, const Case& settings);

}  // namespace bora
