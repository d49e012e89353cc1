#pragma once

#include "mesh_io/mesh.hpp"
#include "solver/domain/device_choice.hpp"

namespace bora {

struct DomainNeeds;

// An estimate of a subdomain's arrays, in bytes a cell.
struct Footprint {
    double total = 0, widest = 0;

    Footprint() = default;
    Footprint(const DomainNeeds& needs, double sides, double stencil_members);

    // The most cells that a device has the memory for.
    [[nodiscard]] double capacity_of(const DeviceInfo& info) const;
};

// Collective. Sets the parts of each choice.
void split_large_devices(const Communicator& world, const Mesh& mesh, const DomainNeeds& needs,
                         std::vector<DeviceChoice>& choices);

}  // namespace bora
