#include "partition/halo_plan.hpp"

#include <algorithm>
#include <tuple>

namespace bora {
namespace {

// The owners of the cells around this rank's own, by way of the ranks that hold their slices.
std::vector<HaloOwner> find_foreign_owners(const Communicator& world, const Distribution& slices, const RankMesh& mesh,
                                           std::span<const int> devices) {
    if (world.size() == 1) return {};
    std::vector<HaloOwner> own(mesh.own_end);
    for (Index cell = 0; cell < mesh.own_end; ++cell) own[cell] = {world.rank(), devices[cell], cell};
    const std::vector<HaloOwner> of_slice = RemoteItems(world, slices, mesh.own_numbers()).deliver(own);
    return RemoteItems(world, slices, std::span(mesh.numbers).subspan(mesh.own_end)).fetch(of_slice);
}

void append(HaloList& list, int rank, int device, Index slot) {
    if (list.links.empty() || list.links.back().rank != rank || list.links.back().device != device) {
        list.links.push_back({rank, device, {count_of(list.slots), count_of(list.slots)}});
    }
    list.slots.push_back(slot);
    ++list.links.back().items.end;
}

}  // namespace

std::vector<HaloPlan> plan_halos(const Communicator& world, std::vector<HaloRequest> requests, std::size_t devices) {
    std::ranges::sort(requests, {}, [](const HaloRequest& request) {
        return std::tie(request.device, request.owner.rank, request.owner.device, request.owner.item);
    });

    std::vector<HaloPlan> plans(devices);
    for (const HaloRequest& request : requests) {
        append(plans[request.device].receives, request.owner.rank, request.owner.device, request.slot);
    }
    const auto owner_rank = [](const HaloRequest& request) { return request.owner.rank; };
    for (const auto& [owner, rank, device, slot] : world.send_each(std::move(requests), owner_rank)) {
        append(plans[owner.device].sends, rank, device, owner.item);
    }
    return plans;
}

std::vector<HaloPlan> plan_halos(const Communicator& world, const Distribution& slices, const RankMesh& mesh,
                                 std::span<const int> devices, std::span<const CellLayout> layouts) {
    const std::vector<HaloOwner> foreign = find_foreign_owners(world, slices, mesh, devices);
    std::vector<HaloRequest> requests;
    for (int device = 0; device < count_of(layouts); ++device) {
        const CellLayout& layout = layouts[device];
        for (Index slot = layout.near_halo.first; slot < layout.far_halo.end; ++slot) {
            const Index cell = layout.cells[slot];
            if (cell == CellLayout::padding) continue;
            const HaloOwner owner =
                cell < mesh.own_end ? HaloOwner{world.rank(), devices[cell], cell} : foreign[cell - mesh.own_end];
            requests.push_back({owner, world.rank(), device, slot});
        }
    }
    std::vector<HaloPlan> plans = plan_halos(world, std::move(requests), layouts.size());
    for (std::size_t device = 0; device < plans.size(); ++device) {
        for (Index& cell : plans[device].sends.slots) cell = layouts[device].slots[cell];
    }
    return plans;
}

}  // namespace bora
