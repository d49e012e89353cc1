#include "solver/domain/footprint.hpp"

#include <limits>

#include "opencl/device/opencl_device.hpp"
#include "solver/domain/domain.hpp"

namespace bora {
namespace {

constexpr double usable_memory = 0.85;  // the rest is for halos, padding and the driver

}  // namespace

Footprint::Footprint(const DomainNeeds& needs, double sides, double stencil_members) {
    const double scalar = needs.scalar_bytes;
    const double face_bytes = 2 * sizeof(int) + 6 * sizeof(float) + 3 * scalar;
    const double side_bytes =
        (stencil_members + 4 + int{kernels::SHAPE_COUNT} / 2.0) * sizeof(float) + int{kernels::STEP_RECORD} * scalar;
    total = needs.bytes_a_cell + scalar + stencil_members * (sizeof(int) + 3 * sizeof(float)) +
            sides * (sizeof(int) + (face_bytes + needs.bytes_a_face) / 2 + (needs.is_quadratic ? side_bytes : 0));
    widest =
        std::max({int{kernels::GRADIENT_RECORD} * scalar,
                  stencil_members * (needs.is_quadratic ? sides : 3) * sizeof(float), sides * needs.bytes_a_face / 2});
}

double Footprint::capacity_of(const DeviceInfo& info) const {
    if (info.is_host) return std::numeric_limits<double>::max();
    return usable_memory *
           std::min(static_cast<double>(info.memory) / total, static_cast<double>(info.largest_buffer) / widest);
}

// The stencils are not known yet, so they are taken to be as wide as they come.
void split_large_devices(const Communicator& world, const Mesh& mesh, const DomainNeeds& needs,
                         std::vector<DeviceChoice>& choices) {
    const auto cells = static_cast<double>(mesh.cells.total());
    const double sides = static_cast<double>(world.sum(static_cast<GlobalIndex>(mesh.across.values.size()))) / cells;
    const Footprint bytes(needs, sides, std::max(sides, needs.is_quadratic ? 48.0 : 20.0));
    const double most_cells = std::min(cells, 2 * cells / world.size());
    for (DeviceChoice& choice : choices) {
        if (choice.is_host) continue;
        const DeviceInfo& info = list_opencl_devices()[choice.number];
        const double widest = std::min(most_cells * bytes.widest / usable_memory, static_cast<double>(info.memory));
        choice.parts = static_cast<int>(std::ceil(widest / static_cast<double>(info.largest_buffer)));
    }
}

}  // namespace bora
