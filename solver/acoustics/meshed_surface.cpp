#include "solver/acoustics/meshed_surface.hpp"

#include "solver/acoustics/enclosure.hpp"
#include "solver/acoustics/rim.hpp"
#include "support/suggest.hpp"

namespace bora {
namespace {

struct SurfacePiece {
    GlobalIndex number;
    Panel panel;
    std::array<Tap, 2> taps;
};

// The faces of this rank's slice, with the cells whose size counts.
struct Pieces {
    Surface faces;
    std::vector<double> weights;
    std::vector<SurfacePiece> pieces;
    std::vector<double> shares;
};

// None if the surface is a shape, or tagged faces inside the mesh.
std::vector<Index> listed_boundaries(const Mesh& mesh, const Case& settings) {
    const NoiseSurface& surface = *settings.acoustics->surface;
    const auto* names = std::get_if<NoiseSurface::Names>(&surface.shape);
    if (names == nullptr) return {};
    const std::vector<std::string> known = mesh.boundary_names();
    std::vector<Index> boundaries;
    for (const std::string& name : *names) {
        const auto boundary = static_cast<Index>(std::ranges::find(known, name) - known.begin());
        if (boundary == count_of(known)) {
            if (std::ranges::count(mesh.tags, name) > 0) continue;
            throw InputError("{}: the mesh has no '{}'; its boundaries are {}{}", surface.origin, name,
                             quoted_list(known), did_you_mean(name, mesh.tags));
        }
        using enum BoundaryType;
        if (std::ranges::count(std::array{wall, slip, inlet, outlet}, settings.boundaries[boundary].type) == 0)
            throw InputError("{}: '{}' is no wall, inlet or outlet; put a box around the sources", surface.origin,
                             name);
        boundaries.push_back(boundary);
    }
    if (!boundaries.empty() && boundaries.size() < names->size())
        throw InputError("{}: lists both boundaries and faces inside the mesh; choose one kind", surface.origin);
    if (!boundaries.empty() && surface.cap_count > 1)
        throw InputError("acoustics.end_caps: has no effect, since the surface is made of boundaries");
    return boundaries;
}

Pieces on_boundaries(const Communicator& world, const Mesh& mesh, const std::vector<Index>& boundaries) {
    Pieces own{
        extract_surface(world, mesh, [&](Index boundary) { return std::ranges::count(boundaries, boundary) > 0; })};
    own.shares.resize(mesh.cells.own_count());
    for (const auto& [cell, face, boundary, geometry] : own.faces.faces) {
        own.weights.push_back(own.shares[cell - mesh.cells.first()] = 1);
        own.pieces.push_back({0, {geometry.center, -geometry.area}, {Tap{cell, face, {}}, Tap{}}});
    }
    return own;
}

Pieces between_cells(const Communicator& world, const Mesh& mesh, const Case& settings, const Elements& cells) {
    std::vector<Vec3> centers(mesh.cells.own_count());
    for (Index cell = 0; cell < count_of(centers); ++cell)
        centers[cell] = cells.cell_geometry(cell, mesh.shapes[cell]).center;
    Pieces own{.shares = enclosed_shares(world, mesh, settings, centers)};

    std::vector<GlobalIndex> neighbours;
    for (Index cell = 0; cell < count_of(centers); ++cell) {
        for (const Across& beyond : mesh.across[cell]) {
            if (own.shares[cell] > 0 && beyond.has_cell()) neighbours.push_back(beyond.cell);
        }
    }
    const std::vector<double> shares_beyond = RemoteItems(world, mesh.cells, neighbours).fetch(own.shares);
    std::vector<GlobalIndex> outer_cells;
    std::size_t next = 0;
    own.faces = extract_faces(world, mesh, [&](Index cell, const Across& beyond) {
        const double drop = own.shares[cell] > 0 && beyond.has_cell() ? own.shares[cell] - shares_beyond[next++] : 0;
        if (drop <= 0) return false;
        own.weights.push_back(drop);
        outer_cells.push_back(beyond.cell);
        return true;
    });
    const std::vector<Vec3> outer_centers = RemoteItems(world, mesh.cells, outer_cells).fetch(centers);
    for (std::size_t i = 0; const auto& [cell, face, boundary, geometry] : own.faces.faces) {
        // Reading each side a sixth of the way short of the face gives its mean to fourth order on an even mesh.
        const Vec3 inner = centers[cell - mesh.cells.first()], shortfall = (outer_centers[i] - inner) / 6;
        std::array taps{Tap{cell, -1, geometry.center - inner - shortfall},
                        Tap{outer_cells[i], -1, geometry.center - outer_centers[i] + shortfall}};
        if (boundary != Across::no_boundary) taps = {Tap{cell, -1, geometry.center - inner}, Tap{}};  // periodic
        own.pieces.push_back({0, {geometry.center, own.weights[i++] * geometry.area}, taps});
    }
    return own;
}

void require_closed(const Communicator& world, const Mesh& mesh, const Case& settings, const Pieces& own,
                    const MeshedSurface& surface) {
    const auto rim = find_rim(world, mesh, own.faces, own.weights, surface.repetition.continues);
    if (!rim) return;
    const BoundaryType type = settings.boundaries[rim->boundary].type;
    const bool is_wall = type == BoundaryType::wall || type == BoundaryType::slip;
    const bool is_solid = !surface.boundaries.empty();
    throw InputError(
        "{}: {} '{}' at {}; {}{}, or accept the error with acoustics.open = true", settings.acoustics->surface->origin,
        is_wall && !is_solid ? "cuts the wall" : "is open, and ends at", mesh.boundaries[rim->boundary].name,
        to_text(rim->place), is_solid ? "list all of the body" : "move it",
        is_wall ? ", or name a flat wall in acoustics.mirrors" : "");
}

// A sponge counts if it takes a hundredth from a wave that goes as far as the surface is large.
void require_no_sponge(const Case& settings, const std::vector<Panel>& panels, double size) {
    std::vector<Vec3> centers(panels.size());
    std::ranges::transform(panels, centers.begin(), &Panel::center);
    const std::vector<double> strengths = settings.sponge->strength.evaluate(centers, 0);
    const auto strongest = std::ranges::max_element(strengths);
    const double sound = std::sqrt(settings.fluid.gamma * settings.freestream->pressure / settings.freestream->density);
    if (strongest == strengths.end() || *strongest * size / sound < 0.01) return;
    throw InputError("{}: lies in the sponge, whose strength is {:.3g} at {}; move one of the two",
                     settings.acoustics->surface->origin, *strongest, to_text(centers[strongest - strengths.begin()]));
}

// Along a span the width does not count.
void find_widest_cell(const Communicator& world, const Mesh& mesh, const Elements& cells, const Pieces& own,
                      MeshedSurface& surface) {
    const Vec3 period = surface.repetition.period;
    for (Index cell = 0; cell < mesh.cells.own_count(); ++cell) {
        if (own.shares[cell] == 0) continue;
        const Vec3 center = cells.cell_geometry(cell, mesh.shapes[cell]).center;
        for (int face = 0; face < count_of(mesh.across[cell]); ++face) {
            Vec3 reach = face_geometry(cells.face_of(cell, mesh.shapes[cell], face)).center - center;
            if (period != Vec3{}) reach = cross(reach, unit(period));
            surface.widest_cell = std::max(surface.widest_cell, 2 * norm(reach));
        }
    }
    surface.widest_cell = world.max(surface.widest_cell);
}

}  // namespace

MeshedSurface mesh_surface(const Communicator& world, const Mesh& mesh, const Case& settings) {
    const NoiseSurface& wanted = *settings.acoustics->surface;
    MeshedSurface surface{.boundaries = listed_boundaries(mesh, settings),
                          .repetition = find_repetition(world, mesh, settings)};
    const Elements cells = locate(world, mesh, mesh.cell_nodes);
    Pieces own = surface.boundaries.empty() ? between_cells(world, mesh, settings, cells)
                                            : on_boundaries(world, mesh, surface.boundaries);
    const Distribution numbers(world, count_of(own.pieces));
    surface.panel_count = numbers.total();
    if (numbers.total() == 0) {
        throw InputError("{}: {}", wanted.origin,
                         std::holds_alternative<NoiseSurface::Names>(wanted.shape)
                             ? "is open: the faces part no cells from the 'farfield' and 'nonreflecting' boundaries"
                             : "holds either none of the mesh or all of it");
    }
    if (!wanted.may_be_open) require_closed(world, mesh, settings, own, surface);
    find_widest_cell(world, mesh, cells, own, surface);

    std::array<PreciseSum, 2> sums;
    const Vec3 period = surface.repetition.period;
    for (Index i = 0; i < count_of(own.pieces); ++i) {
        own.pieces[i].number = numbers.first() + i;
        const double area = norm(own.faces.faces[i].geometry.area);
        sums[0] += area;
        sums[1] += mesh.dimension == 2 ? 1 : std::sqrt(area);
    }
    const std::vector<double> totals = world.sum(sums);
    surface.usual_width = totals[0] / totals[1];
    const auto rank_of = [&](const SurfacePiece& piece) {
        return static_cast<int>(piece.number * world.size() / numbers.total());
    };
    for (const SurfacePiece& piece : world.send_each(std::move(own.pieces), rank_of)) {
        surface.panels.push_back(piece.panel);
        surface.taps.push_back(piece.taps);
    }
    const double size = period == Vec3{} ? std::sqrt(totals[0] / 6) : totals[0] / (4 * norm(period));
    if (settings.sponge) require_no_sponge(settings, surface.panels, size);
    return surface;
}

}  // namespace bora
