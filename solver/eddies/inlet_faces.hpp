#pragma once

#include "solver/case/case.hpp"
#include "solver/domain/domain.hpp"
#include "solver/eddies/inlet_modes.hpp"

namespace bora {

// What the case and the mesh give at one face of a turbulent inlet.
struct InletFace {
    std::size_t subdomain;
    Index position;  // in its boundary_faces
    FaceGeometry geometry;
    Vec3 velocity;
    Stresses stresses;
    StressFactor factor;
    double length;
    double cutoff;  // the wavenumber beyond which its cell would not carry an eddy

    // Of the modes of each shell, for a variance of 1. The wavenumbers rise by a constant factor.
    [[nodiscard]] std::vector<float> amplitudes(const std::vector<double>& wavenumbers) const;
};

// This rank's faces of an inlet, subdomain after subdomain.
std::vector<InletFace> list_inlet_faces(const Domain& domain, const Case& settings, Index boundary);

// Both are collective.
InletSurvey survey_inlet(const Domain& domain, const InletTurbulence& settings, const std::vector<InletFace>& faces);
std::vector<double> choose_wavenumbers(const Communicator& world, const InletSurvey& inlet,
                                       const std::vector<InletFace>& faces);

}  // namespace bora
