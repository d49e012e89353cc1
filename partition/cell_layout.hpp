#pragma once

#include <span>
#include <vector>

#include "partition/stencils.hpp"
#include "support/index_map.hpp"

namespace bora {

// The slots of a subdomain's cells. Each range is padded to whole blocks, so that no kernel has a remainder loop.
struct CellRanges {
    IndexRange inner;                    // own cells whose stencils hold no halo cell
    IndexRange interface;                // the other own cells
    IndexRange near_halo;                // their face neighbours, whose gradients are computed here too
    IndexRange far_halo;                 // the rest of the stencils
    IndexRange own_images, halo_images;  // numbers of images, by where their source is

    [[nodiscard]] IndexRange own() const { return {0, interface.end}; }
    [[nodiscard]] Index images_start() const { return far_halo.end; }
    [[nodiscard]] Index slot_count() const { return images_start() + halo_images.end; }
};

struct CellLayout : CellRanges {
    static constexpr Index padding = -1;

    // A turned copy of a cell's state, which stencils read. Image i has slot images_start() + i.
    struct Image {
        Index source;  // a slot
        Turn turn;
    };

    std::vector<Index> cells;  // for each slot: the cell of the RankMesh, or padding
    std::vector<Index> slots;  // the reverse
    std::vector<Image> images;

    // `devices` has the device of each of the rank's own cells.
    CellLayout(const RankMesh& mesh, const Stencils& stencils, std::span<const int> devices, int device, Index block);

    [[nodiscard]] Index slot_of(const StencilMember& member) const {
        return member.is_image() ? image_slot_of(member) : slots[member.cell];
    }

private:
    [[nodiscard]] Index image_slot_of(const StencilMember& member) const;
    IndexRange append_cells(const RankMesh& mesh, std::span<const Index> group, Index block);
    IndexRange append_images(const Stencils& stencils, std::span<const StencilMember> group, Index block);

    IndexMap<Index> image_slots_;
};

}  // namespace bora
