#include "solver/compressible/flow_part.hpp"

#include "solver/compressible/sponge.hpp"

namespace bora {
namespace {

kernels::Rotation rotation_of(const Turn& turn) {
    kernels::Rotation rotation{};
    for (int i = 0; i < 9; ++i) rotation.entries[i] = turn.rows[i / 3][i % 3];
    return rotation;
}

bool is_wall(int kind) { return kind == kernels::boundary_heat_flux_wall || kind == kernels::boundary_isothermal_wall; }

}  // namespace

FlowPart::FlowPart(const Subdomain& subdomain, const Case& settings, const kernels::Model& model)
    : subdomain_(subdomain),
      device_(subdomain.device),
      model_(model),
      has_local_steps_(settings.time.mode != TimeMode::explicit_steps),
      has_sources_(!settings.sources.empty() || settings.flow_rate),
      has_eddy_variables_(model.loose > 0),
      boundary_values_(subdomain, settings, model.datum),
      sources_(subdomain, settings),
      sponge_(sponge_strengths(subdomain, settings.sponge)),
      sponge_target_(sponge_target(settings, model.datum)),
      survey_sums_(device_, subdomain.cells.own().end, kernels::SURVEY_COUNT) {
    const auto allocate = [&](std::size_t items, std::size_t length, bool is_used = true) {
        return Array(device_, is_used ? items * length : 0);
    };
    const CellRanges& cells = subdomain.cells;
    states_ = allocate(cells.slot_count(), kernels::STATE_RECORD);
    gradients_ = allocate(cells.near_halo.end, kernels::GRADIENT_RECORD);
    steps_ = allocate(subdomain.quadratic.side_count, kernels::STEP_RECORD);
    fluxes_ = allocate(subdomain.face_records(), kernels::FLUX_RECORD);
    local_steps_ = allocate(cells.own().end, 1, has_local_steps_);
    loads_ = allocate(subdomain.boundary_faces.size(), kernels::LOAD_COUNT);
    eddy_beginnings_ = allocate(cells.own().end, 2, has_eddy_variables_ && !settings.time.is_implicit);
    earlier_states_ = allocate(cells.own().end, kernels::STATE_RECORD, settings.time.mode == TimeMode::implicit_steps);
    eddies_ = allocate(cells.near_halo.end, kernels::EDDY_RECORD, has_eddy_variables_);
    eddy_transports_ = allocate(subdomain.face_records(), 2 * model.loose);
    eddy_sources_ = allocate(cells.near_halo.end, 2, has_eddy_variables_);
    if (has_eddy_variables_) find_wall_cells();
}

// Of a cell's wall faces, the nearest counts.
void FlowPart::find_wall_cells() {
    std::vector<int> walls(subdomain_.cells.near_halo.end, -1);
    const FaceRanges& faces = subdomain_.faces;
    const auto rank_of = [&](int face) {
        return std::pair(subdomain_.boundary_faces[face].cell_distance, subdomain_.boundary_faces[face].face);
    };
    const auto face_cells = subdomain_.face_cells.read();
    for (int kind = 0; kind < count_of(faces.boundary_groups); ++kind) {
        for (Index face = faces.boundary_groups[kind].first; is_wall(kind) && face < faces.boundary_groups[kind].end;
             ++face) {
            int& wall = walls[face_cells[packed_position(face, 2, 0)]];
            const int candidate = face - faces.boundary.first;
            if (wall < 0 || rank_of(candidate) < rank_of(wall)) wall = candidate;
        }
    }
    wall_faces_ = {device_, walls};
}

template <class... More>
void FlowPart::launch_on_faces(Kernel kernel, IndexRange faces, const More&... more) {
    device_.launch(kernel, faces, model_, subdomain_.face_cells, subdomain_.face_offsets, subdomain_.face_areas,
                   states_, gradients_, eddies_, subdomain_.quadratic.face_sides, steps_,
                   subdomain_.quadratic.face_shapes, fluxes_, more...);
}

void FlowPart::move_to(double time) {
    boundary_values_.move_to(time);
    sources_.move_to(time);
}

void FlowPart::compute_inner() {
    compute_gradients(subdomain_.cells.own_images, subdomain_.cells.inner);
    launch_on_faces(Kernel::face_fluxes, subdomain_.faces.inner);
    transport_eddies_inside(kernels::WANT_VALUES);
}

void FlowPart::compute_interface() {
    const CellRanges& cells = subdomain_.cells;
    const FaceRanges& faces = subdomain_.faces;
    compute_gradients(cells.halo_images, {cells.interface.first, cells.near_halo.end});
    launch_on_faces(Kernel::face_fluxes, faces.interface);
    for (const auto& [range, turn] : faces.turned)
        launch_on_faces(Kernel::turned_fluxes, range, rotation_of(turn), range.size());
    for (int kind = 0; kind < count_of(faces.boundary_groups); ++kind) {
        launch_on_faces(Kernel::boundary_fluxes, faces.boundary_groups[kind], kind, faces.boundary.first,
                        boundary_values_.array(), loads_);
    }
    transport_eddies_at_interface(kernels::WANT_VALUES);
}

void FlowPart::linearize(const Array& boundary_derivatives) {
    const FaceRanges& faces = subdomain_.faces;
    compute_eddies(subdomain_.cells.own(), kernels::WANT_SLOPES);
    transport_eddies_inside(kernels::WANT_SLOPES);
    transport_eddies_at_interface(kernels::WANT_SLOPES);
    launch_on_faces(Kernel::linearize_faces, {0, faces.boundary.first});
    for (int kind = 0; kind < count_of(faces.boundary_groups); ++kind) {
        launch_on_faces(Kernel::linearize_boundaries, faces.boundary_groups[kind], kind, faces.boundary.first,
                        boundary_values_.array(), boundary_derivatives);
    }
}

void FlowPart::compute_gradients(IndexRange images, IndexRange cells) {
    device_.launch(Kernel::turn_images, images, subdomain_.cells.images_start(), subdomain_.image_sources,
                   subdomain_.image_turns, states_);
    const auto reconstruct = [&](Kernel kernel, const auto&... arrays) {
        device_.launch(kernel, cells, model_, subdomain_.stencils.starts, subdomain_.stencils.entries, arrays...,
                       gradients_, subdomain_.eddies.signs, subdomain_.eddies.widths, subdomain_.eddies.wall_distances);
    };
    if (const QuadraticGeometry& fit = subdomain_.quadratic; model_.order == 3) {
        reconstruct(Kernel::face_means, fit.weight_starts, fit.weights, fit.side_starts, fit.side_slopes, states_,
                    steps_);
    } else {
        reconstruct(Kernel::gradients, subdomain_.weights, states_);
    }
    compute_eddies(cells, kernels::WANT_VALUES);
}

void FlowPart::compute_eddies(IndexRange cells, int wanted) {
    if (!has_eddy_variables_) return;
    device_.launch(Kernel::eddy_cells, cells, model_, subdomain_.stencils.starts, subdomain_.stencils.entries,
                   subdomain_.weights, states_, gradients_, subdomain_.eddies.wall_distances, wall_faces_,
                   boundary_values_.array(), eddies_, wanted, eddy_sources_);
}

void FlowPart::compute_hybrid_sources(int wanted) {
    const EddyGeometry& geometry = subdomain_.eddies;
    if (geometry.sizes.size() == 0) return;
    device_.launch(Kernel::hybrid_sources, subdomain_.cells.own(), model_, subdomain_.sides.starts, geometry.neighbours,
                   geometry.sizes, states_, gradients_, geometry.wall_distances, wall_faces_, boundary_values_.array(),
                   eddies_, wanted, eddy_sources_);
}

void FlowPart::transport_eddies_inside(int wanted) {
    if (has_eddy_variables_)
        launch_on_faces(Kernel::eddy_faces, subdomain_.faces.inner, wanted, eddy_transports_, rotation_of({}), 0);
}

void FlowPart::transport_eddies_at_interface(int wanted) {
    if (!has_eddy_variables_) return;
    compute_hybrid_sources(wanted);
    const FaceRanges& faces = subdomain_.faces;
    launch_on_faces(Kernel::eddy_faces, faces.interface, wanted, eddy_transports_, rotation_of({}), 0);
    for (const auto& [range, turn] : faces.turned) {
        launch_on_faces(Kernel::eddy_faces, range, wanted, eddy_transports_, rotation_of(turn), range.size());
    }
    for (int kind = 0; kind < count_of(faces.boundary_groups); ++kind) {
        launch_on_faces(Kernel::eddy_boundaries, faces.boundary_groups[kind], wanted, eddy_transports_,
                        is_wall(kind) ? 1 : 0);
    }
}

void FlowPart::advance(kernels::Stage stage) {
    if (beginnings_.size() == 0) beginnings_ = {device_, 5 * subdomain_.numbers.size()};
    stage.has_local_steps = has_local_steps_ ? 1 : 0;
    if (has_eddy_variables_) {
        device_.launch(Kernel::advance_eddies, subdomain_.cells.own(), model_, stage, subdomain_.sides.starts,
                       subdomain_.sides.entries, eddy_transports_, subdomain_.volumes, eddy_sources_, local_steps_,
                       states_, eddy_beginnings_);
    }
    launch_on_balances(Kernel::advance, subdomain_.cells.own(), stage, local_steps_, beginnings_);
}

void FlowPart::roll_back() {
    device_.launch(Kernel::roll_back, subdomain_.cells.own(), model_, states_, beginnings_);
    if (has_eddy_variables_)
        device_.launch(Kernel::roll_back_eddies, subdomain_.cells.own(), states_, eddy_beginnings_);
}

void FlowPart::copy_states(const Array& from, Array& to) {
    device_.launch(Kernel::combine, {0, subdomain_.cells.own().end * kernels::STATE_RECORD}, 1.0, from, 0.0, from, 0.0,
                   from, to);
}

void FlowPart::start_survey() {
    launch_on_balances(Kernel::survey, survey_sums_.items, {}, local_steps_, survey_sums_.count, survey_sums_.run,
                       survey_sums_.array);
}

}  // namespace bora
