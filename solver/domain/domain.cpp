#include "solver/domain/domain.hpp"

#include <malloc.h>

#include "mesh_io/wall_distance.hpp"
#include "partition/balancer.hpp"
#include "partition/rank_partition.hpp"
#include "partition/shares.hpp"

namespace bora {
namespace {

template <class Visit>
void for_each_own_cell(const std::vector<Subdomain>& subdomains, Visit visit) {
    std::size_t position = 0;
    for (std::size_t i = 0; i < subdomains.size(); ++i) {
        const std::vector<GlobalIndex>& numbers = subdomains[i].numbers;
        for (Index slot = 0; slot < count_of(numbers); ++slot) {
            if (numbers[slot] >= 0) visit(i, slot, position++);
        }
    }
}

std::size_t own_count(const std::vector<Subdomain>& subdomains) {
    std::size_t count = 0;
    for (const Subdomain& subdomain : subdomains) count += subdomain.own_count;
    return count;
}

}  // namespace

Domain::Domain(const Communicator& world, const Mesh& mesh, std::vector<Device*> devices, DomainNeeds needs)
    : world_(world), mesh_(mesh), devices_(std::move(devices)), needs_(std::move(needs)) {}

void Domain::split_among_ranks(std::span<const double> speeds) {
    subdomains_.clear();
    part_.reset();
    RankMesh gathered =
        gather_rank_mesh(world_, mesh_, partition_among_ranks(world_, mesh_, speeds, needs_.keeps_lines),
                         needs_.is_quadratic ? quadratic_halo_depth : linear_halo_depth);
    part_ = std::make_unique<RankPart>(std::move(gathered), needs_, count_of(devices_));
    estimate_memory();
    if (!needs_.eddies.wall_distances) return;
    std::vector<Vec3> centers(part_->mesh.first_layer_end);
    for (std::size_t cell = 0; cell < centers.size(); ++cell) centers[cell] = part_->mesh.geometry[cell].center;
    part_->wall_distances = wall_distances(world_, mesh_, needs_.walls, centers);
}

void Domain::split_among_devices(const std::vector<double>& shares, bool host_is_gateway) {
    subdomains_.clear();
    const auto host = std::ranges::find_if(devices_, [](const Device* device) { return device->info().is_host; });
    const auto gateway =
        host_is_gateway && host != devices_.end() ? std::optional<int>(host - devices_.begin()) : std::nullopt;
    const std::vector<int> owners = part_->line.assign(fitted_to_memory(shares), gateway);
    {
        const auto& [mesh, stencils, line, distances] = *part_;
        std::vector<CellLayout> layouts;
        layouts.reserve(devices_.size());
        for (int i = 0; i < count_of(devices_); ++i) layouts.emplace_back(mesh, stencils, owners, i, kernels::BLOCK);
        std::vector<HaloPlan> plans = plan_halos(world_, mesh_.cells, mesh, owners, layouts);
        for (std::size_t i = 0; i < devices_.size(); ++i) {
            const FaceLayout faces(mesh, layouts[i], needs_.boundary_groups, needs_.group_count, kernels::BLOCK);
            Subdomain& made =
                subdomains_.emplace_back(*devices_[i], mesh, stencils, layouts[i], faces, std::move(plans[i]));
            if (needs_.is_quadratic) made.quadratic = {made.device, mesh, stencils, layouts[i], faces};
            made.eddies = {made.device, mesh, layouts[i], made.sides.starts.read(), distances, needs_.eddies};
        }
    }
    if (world_.any(devices_.size() > 1)) return;
    part_.reset();  // no cut within a rank can move, so its memory is better spent on the solver
    malloc_trim(0);
}

std::vector<double> Domain::collect(int columns, const CellValue& value) const {
    std::vector<double> rows(static_cast<std::size_t>(mesh_.cells.own_count()) * columns);
    if (world_.size() == 1) {
        for (std::size_t i = 0; i < subdomains_.size(); ++i) {
            const std::vector<GlobalIndex>& numbers = subdomains_[i].numbers;
#pragma omp parallel for
            for (Index slot = 0; slot < count_of(numbers); ++slot) {
                for (int column = 0; column < columns && numbers[slot] >= 0; ++column)
                    rows[numbers[slot] * columns + column] = value(i, slot, column);
            }
        }
        return rows;
    }
    const RemoteItems cells = own_cells();
    std::vector<double> own(own_count(subdomains_));
    for (int column = 0; column < columns; ++column) {  // one at a time, to save memory
        for_each_own_cell(subdomains_,
                          [&](std::size_t i, Index slot, std::size_t k) { own[k] = value(i, slot, column); });
        const std::vector<double> slice = cells.deliver(own);
        for (std::size_t cell = 0; cell < slice.size(); ++cell) rows[cell * columns + column] = slice[cell];
    }
    return rows;
}

void Domain::distribute(const std::vector<double>& rows, int columns, const SetCellValue& set) const {
    const RemoteItems cells = own_cells();
    for (int column = 0; column < columns; ++column) {
        const auto own = cells.fetch_computed([&](std::size_t cell) { return rows[cell * columns + column]; });
        for_each_own_cell(subdomains_, [&](std::size_t i, Index slot, std::size_t k) { set(i, slot, column, own[k]); });
    }
}

std::vector<double> Domain::busy_seconds() const {
    std::vector<double> seconds;
    for (const Device* device : devices_) seconds.push_back(device->busy_seconds());
    return seconds;
}

std::vector<double> Domain::capacities() const {
    std::vector<double> cells;
    for (const Device* device : devices_) cells.push_back(footprint_.capacity_of(device->info()));
    return cells;
}

void Domain::estimate_memory() {
    const double cells = std::max(part_->mesh.own_end, 1);
    double members = 0;
    for (Index cell = 0; cell < part_->mesh.own_end; ++cell) members += count_of(part_->stencils[cell]) / cells;
    const double sides = static_cast<double>(part_->mesh.across.starts[part_->mesh.own_end]) / cells;
    footprint_ = {needs_, sides, members};
}

std::vector<double> Domain::fitted_to_memory(const std::vector<double>& shares) const {
    const double cells = std::max(part_->mesh.own_end, 1);
    std::vector<double> limits = capacities();
    for (double& limit : limits) limit = std::min(1.0, limit / cells);
    if (const double room = std::accumulate(limits.begin(), limits.end(), 0.0); room < 1) {
        double memory = 0;
        for (const Device* device : devices_) memory += static_cast<double>(device->info().memory);
        throw InputError(
            "--devices: rank {}'s {} cells need {:.3g} GB, and its devices' {:.3g} GB can hold {:.0f} of them; add "
            "host "
            "to the list, or run on more ranks",
            world_.rank(), cells, 1e-9 * cells * footprint_.total, 1e-9 * memory, room * cells);
    }
    return capped_shares(shares, limits);
}

RemoteItems Domain::own_cells() const {
    std::vector<GlobalIndex> numbers(own_count(subdomains_));
    for_each_own_cell(subdomains_,
                      [&](std::size_t i, Index slot, std::size_t k) { numbers[k] = subdomains_[i].numbers[slot]; });
    return {world_, mesh_.cells, numbers};
}

}  // namespace bora
