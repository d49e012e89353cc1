#pragma once

#include <deque>

#include "opencl/kernels/incompressible/layout.h"
#include "solver/compressible/boundary_values.hpp"
#include "solver/compressible/source_terms.hpp"
#include "solver/domain/domain.hpp"
#include "solver/incompressible/couplings.hpp"
#include "solver/poisson/crew.hpp"

namespace bora {

// A fluid of fixed density in all of a rank's subdomains: its arrays, and the ways in which kernels are run on them.
class LiquidFlow {
public:
    struct Part {
        const Subdomain& subdomain;
        Couplings couplings;
        BoundaryValues givens;
        SourceTerms sources;
        bool has_asides = false, has_slopes = false;
    };

    // What a halo update carries.
    enum class Carried { motions, scalars };

    const Domain& domain;
    const Case& settings;
    Crew crew;
    kernels::Datum datum;  // a pressure and a temperature
    kernels::Liquid liquid;
    std::deque<Part> parts;

    Vector motions, earlier_motions, predicted;  // MOTION_RECORD, with halos and images
    Vector pressures;                            // made by Projection
    Vector flows, rim_flows;                     // of volume: for each entry of the links, and each boundary face
    Vector missed_flows;                         // what the next interpolation to the faces will miss
    Vector slopes, rim_records;

    // Collective.
    LiquidFlow(const Domain& cells, const Case& given, Timeline& timeline);
    LiquidFlow(const LiquidFlow&) = delete;
    LiquidFlow& operator=(const LiquidFlow&) = delete;

    // An array on each device, of size(subdomain) values.
    [[nodiscard]] Vector make_array(const std::function<std::size_t(const Subdomain&)>& size) const;
    [[nodiscard]] std::vector<VectorSpace::Size> sizes() const;
    [[nodiscard]] kernels::Liquid liquid_of(std::size_t part) const;

    // Collective. Updates the halo and the images of `array`, and calls work(part, cells) for the inner cells
    // meanwhile, and for the interface cells afterwards.
    void overlap(Carried carried, const Vector& array, const std::function<void(std::size_t, IndexRange)>& work);

    // Collective. From values for the own slots of each part, those of its halo and images too.
    [[nodiscard]] std::vector<std::vector<double>> spread(std::vector<std::vector<double>> values);

    void turn(Kernel kernel, std::size_t part, IndexRange images, const Vector& array) const;

    // For the kernels that start with COUPLING_ARRAYS.
    template <class... More>
    void launch_on_cells(Kernel kernel, std::size_t part, IndexRange cells, const More&... more) const {
        const Couplings& own = parts[part].couplings;
        crew.devices[part]->launch(kernel, cells, liquid_of(part), own.links.starts, own.links.entries, own.areas,
                                   own.conductances, own.rim.starts, own.rim.entries, rim_records[part],
                                   parts[part].subdomain.volumes, more...);
    }

    // For those that start with RIM_ARRAYS.
    template <class... More>
    void launch_on_rim(Kernel kernel, std::size_t part, IndexRange faces, const More&... more) const {
        const Subdomain& own = parts[part].subdomain;
        own.device.launch(kernel, faces, liquid_of(part), own.face_cells, own.face_offsets, own.face_areas,
                          own.faces.boundary.first, parts[part].givens.array(), parts[part].couplings.openings,
                          rim_records[part], more...);
    }

private:
    HaloExchange motion_exchange_, scalar_exchange_;
};

}  // namespace bora
