#include <cmath>

#include "solver/case/sections.hpp"

namespace bora {
namespace {

Freestream ambient_gas(const Case& so_far) {
    if (so_far.freestream) return *so_far.freestream;
    const InitialState& initial = so_far.initial;
    const auto at_origin = [](const Formula& formula) { return formula.evaluate_positive(std::array{Vec3{}}, 0)[0]; };
    const double pressure = at_origin(initial.pressure), ratio = pressure / so_far.fluid.gas_constant;
    const double density = initial.density ? at_origin(*initial.density) : ratio / at_origin(*initial.temperature);
    return {.density = density, .pressure = pressure, .temperature = ratio / density};
}

}  // namespace

// The defaults are those of NASA's Turbulence Modeling Resource.
Turbulence read_turbulence(const Table& root, const Context& context, const Case& so_far) {
    using enum TurbulenceModel;
    const Entry choice = root.table("flow").get("turbulence", "none");
    Turbulence turbulence{choice.meaning<TurbulenceModel>({{"none", none},
                                                           {"sa", sa},
                                                           {"sst", sst},
                                                           {"smagorinsky", smagorinsky},
                                                           {"wale", wale},
                                                           {"sigma", sigma},
                                                           {"ddes", ddes},
                                                           {"iddes", iddes}})};
    const Table table = root.only_if(root.has("freestream"), "there is no free stream").table("freestream");
    const Table if_sst = table.only_if(turbulence.model == sst, "flow.turbulence is not 'sst'");
    const double chi = table.only_if(turbulence.variables() == 1, "flow.turbulence is not 'sa', 'ddes' or 'iddes'")
                           .get("nu_tilde_ratio", 3.0)
                           .number(positive);
    const double ratio = if_sst.get("eddy_viscosity_ratio", 0.009).number(positive);
    const bool is_moving = so_far.freestream && so_far.freestream->mach > 0;
    const auto intensity = if_sst.only_if(is_moving, "there is no moving free stream").optional("turbulence_intensity");
    if (turbulence.model == none) return turbulence;
    if (so_far.fluid.incompressible && !turbulence.is_subgrid())
        choice.refuse("incompressible flow takes the models of LES: 'smagorinsky', 'wale' or 'sigma'");
    if (so_far.fluid.incompressible && !so_far.fluid.viscosity) choice.refuse("needs a viscosity above 0");
    if (!so_far.fluid.viscosity) choice.refuse("needs equations = 'navier-stokes'");
    if (turbulence.model == sigma && context.dimension == 2) choice.refuse("'sigma' is zero in every 2D flow");
    if (turbulence.is_subgrid() && so_far.time.mode == TimeMode::steady)
        choice.refuse("LES follows eddies in time, so time.mode cannot be 'steady'");
    if (turbulence.is_subgrid()) return turbulence;

    const Freestream& stream = turbulence.ambient = ambient_gas(so_far);
    const double kinematic_viscosity = so_far.fluid.viscosity->at(stream.temperature) / stream.density;
    const double energy = intensity && is_moving
                              ? 1.5 * std::pow(intensity->number({0, 1, true}) * norm(stream.velocity), 2)
                              : 9e-9 * so_far.fluid.gamma * stream.pressure / stream.density;
    turbulence.inflow = turbulence.model == sst ? std::array{energy, energy / (ratio * kinematic_viscosity)}
                                                : std::array{chi * kinematic_viscosity, 1.0};
    return turbulence;
}

}  // namespace bora
