#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "partition/device_partition.hpp"
#include "solver/domain/footprint.hpp"
#include "solver/domain/subdomain.hpp"

namespace bora {

// What a solver needs of the layout.
struct DomainNeeds {
    std::vector<MirrorPlane> mirrors;
    StencilEnds ends;
    std::vector<int> boundary_groups;  // for each boundary: the group whose faces are computed together
    int group_count = 0;
    bool is_quadratic = false;                  // for third order
    double bytes_a_cell = 0, bytes_a_face = 0;  // of its own arrays
    double scalar_bytes = sizeof(double);
    EddyGeometry::Needs eddies;
    std::vector<Index> walls;
    bool keeps_lines = false;  // see partition/line_weights.hpp
};

// A mesh dealt out to the ranks, and within each to a subdomain on every device. All that changes it is collective.
class Domain {
public:
    // A value of each own cell of each subdomain.
    using CellValue = std::function<double(std::size_t subdomain, Index slot, int column)>;
    using SetCellValue = std::function<void(std::size_t subdomain, Index slot, int column, double value)>;

    Domain(const Communicator& world, const Mesh& mesh, std::vector<Device*> devices, DomainNeeds needs);

    // Leaves no subdomains; rank_mesh() is then there at least until the next call of split_among_devices().
    void split_among_ranks(std::span<const double> speeds);

    // With `host_is_gateway`, the host takes the cells next to other ranks, so no message waits for a device's copy.
    void split_among_devices(const std::vector<double>& shares, bool host_is_gateway);

    // Moves a table with a row for each cell between the subdomains and the mesh's slices, which no partition changes.
    // `value` may be called on several threads.
    [[nodiscard]] std::vector<double> collect(int columns, const CellValue& value) const;
    void distribute(const std::vector<double>& rows, int columns, const SetCellValue& set) const;

    [[nodiscard]] const Communicator& world() const { return world_; }
    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] const DomainNeeds& needs() const { return needs_; }
    [[nodiscard]] const RankMesh& rank_mesh() const { return part_->mesh; }
    [[nodiscard]] const std::vector<Device*>& devices() const { return devices_; }
    [[nodiscard]] const std::vector<Subdomain>& subdomains() const { return subdomains_; }
    [[nodiscard]] double bytes_a_cell() const { return footprint_.total; }
    [[nodiscard]] bool is_single() const { return devices_.front()->info().is_single; }

    // Each device's time in kernels so far.
    [[nodiscard]] std::vector<double> busy_seconds() const;

    // The most cells that each device has the memory for.
    [[nodiscard]] std::vector<double> capacities() const;

private:
    struct RankPart {
        RankMesh mesh;
        Stencils stencils;
        DevicePartition line;
        std::vector<double> wall_distances;  // as far as the first layer

        RankPart(RankMesh gathered, const DomainNeeds& needs, int devices)
            : mesh(std::move(gathered)),
              stencils(mesh, needs.mirrors, needs.ends, needs.is_quadratic),
              line(mesh, devices, needs.keeps_lines) {}
    };

    void estimate_memory();
    [[nodiscard]] std::vector<double> fitted_to_memory(const std::vector<double>& shares) const;
    [[nodiscard]] RemoteItems own_cells() const;

    Communicator world_;
    const Mesh& mesh_;
    std::vector<Device*> devices_;
    DomainNeeds needs_;
    std::unique_ptr<RankPart> part_;
    std::vector<Subdomain> subdomains_;
    Footprint footprint_;
};

}  // namespace bora
