#include "solver/compressible/flow_state.hpp"

#include "solver/compressible/initial_gas.hpp"
#include "solver/eddies/initial_turbulence.hpp"
#include "solver/flow/datum.hpp"

namespace bora {
namespace {

using kernels::STATE_RECORD;

// Some columns of an array of state records.
struct Piece {
    const char* name;
    int first, columns;
    bool is_earlier = false;
};

std::vector<Piece> pieces_of(const Flow& flow) {
    const kernels::Model& model = flow.model();
    std::vector<Piece> pieces{{"state", 0, kernels::STATE_VALUES}};
    if (model.loose > 0) pieces.push_back({model.loose == 1 ? "sa" : "sst", kernels::EDDY_SLOT, model.loose});
    if (flow.time_mode() == TimeMode::implicit_steps) pieces.push_back({"earlier_state", 0, STATE_RECORD, true});
    return pieces;
}

// Padding needs a state that is physical.
Mapped<kernels::scalar> filled_with_gas(FlowPart::Array& array, const kernels::Model& model) {
    const double level = model.datum.density > 0 ? 0 : 1;
    const std::array<kernels::scalar, STATE_RECORD> gas_at_rest{
        level, 0, 0, 0, level, 0, model.inflow_eddies[0], model.inflow_eddies[1]};
    Mapped<kernels::scalar> states = array.overwrite();
#pragma omp parallel for
    for (std::size_t first = 0; first < states.size(); first += STATE_RECORD)
        std::ranges::copy(gas_at_rest, &states[first]);
    return states;
}

// Walls start with a layer of developed turbulence. From the free stream's faint levels, the flow would first have to
// pass through a laminar state, which may separate.
void start_wall_turbulence(const Subdomain& subdomain, const Case& settings, std::span<kernels::scalar> states) {
    constexpr double thickness = 2000;  // in wall units
    constexpr double karman = 0.41;
    const Freestream& stream = settings.turbulence.ambient;
    const double viscosity = settings.fluid.viscosity->at(stream.temperature) / stream.density;
    const double friction_velocity = 0.04 * norm(stream.velocity);
    const auto distances = subdomain.eddies.wall_distances.read();
    for (std::size_t slot = 0; slot < subdomain.centers.size(); ++slot) {
        const double y = distances[slot];
        const double y_plus = y * friction_velocity / viscosity;
        const double velocity = friction_velocity * std::exp(-y_plus / thickness);
        kernels::scalar* eddies = &states[slot * STATE_RECORD + kernels::EDDY_SLOT];
        if (settings.turbulence.variables() == 1) {
            eddies[0] += karman * velocity * y;
        } else {
            eddies[0] += velocity * velocity / 0.3 * std::pow(-std::expm1(-y_plus / 10), 2);
            eddies[1] += std::hypot(80 * viscosity / (y * y), velocity / (0.3 * karman * y));
        }
    }
}

}  // namespace

void set_initial_state(Flow& flow, const Case& settings) {
    const InitialState& initial = settings.initial;
    const std::array datum = values_of(flow.model().datum);
    const auto gusts = initial.turbulence ? initial_turbulence(flow.domain(), *initial.turbulence)
                                          : std::vector<std::vector<Vec3>>(flow.parts().size());
    for (auto own_gusts = gusts.begin(); FlowPart & part : flow.parts()) {
        filled_with_gas(part.earlier_states(), part.model());
        const auto states = filled_with_gas(part.states(), part.model());
        const std::vector<double> gas = initial_gas(part.subdomain(), settings);
        for (std::size_t i = 0; i < gas.size(); ++i) states[i / 5 * STATE_RECORD + i % 5] = gas[i] - datum[i % 5];
        for (std::size_t slot = 0; const Vec3& gust : *own_gusts++) {
            for (int axis = 0; axis < 3; ++axis) states[slot * STATE_RECORD + 1 + axis] += gust[axis];
            ++slot;
        }
        if (settings.turbulence.variables() > 0) start_wall_turbulence(part.subdomain(), settings, states);
    }
    flow.domain().world().agree();
    if (settings.turbulence.is_hybrid()) flow.seed_eddies();
}

void save_state(const Flow& flow, Checkpoint& checkpoint) {
    save_datum(flow.model().datum, checkpoint);
    CellArrays& arrays = checkpoint.arrays;
    for (const Piece& piece : pieces_of(flow)) {
        std::vector<Mapped<const kernels::scalar>> states;
        for (const FlowPart& part : flow.parts())
            states.push_back((piece.is_earlier ? part.earlier_states() : part.states()).read());
        arrays[piece.name] = {piece.columns,
                              flow.domain().collect(piece.columns, [&](std::size_t part, std::size_t slot, int column) {
                                  return states[part][slot * STATE_RECORD + piece.first + column];
                              })};
    }
}

void restore_state(Flow& flow, const Checkpoint& checkpoint) {
    const CellArrays& arrays = checkpoint.arrays;
    std::array<double, STATE_RECORD> shift{};
    std::ranges::transform(values_of(datum_in(checkpoint)), values_of(flow.model().datum), shift.begin(), std::minus());
    std::vector<Mapped<kernels::scalar>> present;
    std::vector<Mapped<kernels::scalar>> earlier;
    for (FlowPart& part : flow.parts()) {
        present.push_back(filled_with_gas(part.states(), part.model()));
        earlier.push_back(filled_with_gas(part.earlier_states(), part.model()));
    }
    for (const Piece& piece : pieces_of(flow)) {
        const auto found = arrays.find(piece.name);
        if (found == arrays.end() || found->second.columns != piece.columns) continue;
        flow.domain().distribute(
            found->second.values, piece.columns, [&](std::size_t part, std::size_t slot, int column, double value) {
                (piece.is_earlier ? earlier : present)[part][slot * STATE_RECORD + piece.first + column] =
                    value + shift[piece.first + column];
            });
    }
}

}  // namespace bora
