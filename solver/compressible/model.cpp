#include "solver/compressible/model.hpp"

namespace bora {
namespace {

// Without some dissipation of the normal velocity, sound in a gas at rest grows on irregular meshes.
constexpr double least_mach = 0.3;
constexpr double sound_filtering = 4;  // 80 % upwinding at four cells a wavelength

int flux_number(const std::string& name) {
#define FLUX_NAME(flux) #flux,
    constexpr std::array names{BORA_FLUXES(FLUX_NAME)};
    return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

bool is_exposed(BoundaryType type) {
    using enum BoundaryType;
    return type != wall && type != symmetry && type != periodic;
}

// An estimate, for sharing out memory.
void count_bytes(const kernels::Model& model, const Case& settings, DomainNeeds& needs) {
    const double scalar = needs.scalar_bytes = settings.execution.is_single ? sizeof(float) : sizeof(double);
    constexpr double with_coarse_levels = 1.3;
    const double sources = settings.sources.empty() ? 0 : static_cast<double>(settings.sources.size() + 1);
    const double sizes = settings.turbulence.is_hybrid() ? kernels::SIZE_COUNT / 2 + 3 : 0;
    const double eddies = model.loose > 0 ? kernels::EDDY_RECORD + 4 + sizes : 0;
    needs.bytes_a_cell = scalar * (int{kernels::STATE_RECORD} + kernels::GRADIENT_RECORD + 6 + 5 * sources + eddies);
    needs.bytes_a_face = scalar * (kernels::FLUX_RECORD + 2 * model.loose);
    if (!settings.time.is_implicit) return;
    const double block = with_coarse_levels * sizeof(float) * (model.dense * model.dense + model.loose + 3);
    const double vectors = model.dense == 4 ? 20 : 10;
    const double history =
        settings.time.mode == TimeMode::implicit_steps ? int{kernels::STATE_RECORD} + kernels::HISTORY_COUNT : 0;
    needs.bytes_a_cell +=
        block + scalar * (vectors * round_up(model.dense + model.loose, 2) + int{kernels::STATE_RECORD} + history);
    needs.bytes_a_face += 2 * block;
}

}  // namespace

kernels::Model make_model(const Case& settings, int dimension) {
    const Fluid& fluid = settings.fluid;
    const Viscosity viscosity = fluid.viscosity.value_or(Viscosity{});
    const double specific_heat = fluid.gamma * fluid.gas_constant / (fluid.gamma - 1);
    const Freestream stream = settings.freestream.value_or(Freestream{});
    const bool is_roe = settings.scheme.flux == "roe";
    const bool is_preconditioned = is_roe && settings.time.is_implicit && settings.time.mode == TimeMode::steady;
    const double reference_mach = stream.mach > 0 ? std::min(stream.mach, 1.0) : least_mach;
    const auto& [turbulence, inflow, ambient] = settings.turbulence;
    const int variables = settings.turbulence.variables();
    const bool resolves_eddies = settings.turbulence.is_subgrid() || settings.turbulence.is_hybrid();
    return {
        .gamma = fluid.gamma,
        .gas_constant = fluid.gas_constant,
        .inverse_gamma = 1 / fluid.gamma,
        .inverse_gas_constant = 1 / fluid.gas_constant,
        .energy_ratio = 1 / (fluid.gamma - 1),
        .conductivity_ratio = specific_heat / fluid.prandtl,
        .diffusivity_ratio = std::max(4.0 / 3, fluid.gamma / fluid.prandtl),
        .viscosity_factor = viscosity.factor,
        .sutherland_temperature = viscosity.sutherland_temperature.value_or(0),
        .least_mach = is_preconditioned ? reference_mach
                      : is_roe          ? std::min(reference_mach, least_mach)
                                        : 1,
        .filtering = settings.acoustics && !resolves_eddies ? sound_filtering : 0,
        .eddy_conductivity_ratio = specific_heat / turbulent_prandtl,
        .inflow_eddies = {inflow[0], inflow[1]},
        .slight_viscosity = variables == 0 ? 0 : 30 * viscosity.at(ambient.temperature) / ambient.density,
        .slight_energy = 1e-3 * std::pow(reference_mach, 2) * fluid.gas_constant * ambient.temperature,
        .flux = flux_number(settings.scheme.flux),
        .order = settings.scheme.order,
        .limiter = settings.scheme.limiter ? 1 : 0,
        .central = settings.scheme.has_low_dissipation ? 1 : 0,
        .viscosity = !fluid.viscosity                   ? kernels::INVISCID
                     : viscosity.sutherland_temperature ? kernels::SUTHERLAND
                                                        : kernels::CONSTANT_VISCOSITY,
        .turbulence = static_cast<int>(turbulence),
        .preconditioned = is_preconditioned ? 1 : 0,
        .dense = settings.time.is_implicit ? dimension + 2 : 0,
        .loose = variables,
    };
}

int kind_of(const Boundary& boundary) {
    switch (boundary.type) {
        case BoundaryType::wall:
            return boundary.temperature ? kernels::boundary_isothermal_wall : kernels::boundary_heat_flux_wall;
        case BoundaryType::slip:
            return kernels::boundary_slip;
        case BoundaryType::symmetry:
            return kernels::boundary_symmetry;
        case BoundaryType::farfield:
            return kernels::boundary_farfield;
        case BoundaryType::nonreflecting:
            return kernels::boundary_nonreflecting;
        case BoundaryType::inlet:
            return boundary.velocity ? kernels::boundary_velocity_inlet : kernels::boundary_total_inlet;
        case BoundaryType::outlet:
            return kernels::boundary_outlet;
        case BoundaryType::periodic:
            break;
    }
    return -1;
}

EddyGeometry::Needs eddy_needs(const Turbulence& turbulence) {
    return {.wall_distances = turbulence.variables() > 0 || turbulence.model == TurbulenceModel::smagorinsky,
            .widths = turbulence.is_subgrid(),
            .sizes = turbulence.is_hybrid()};
}

DomainNeeds compressible_needs(const Communicator& world, const Mesh& mesh, const Case& settings) {
    DomainNeeds needs{.group_count = kernels::BOUNDARY_KINDS};
    needs.is_quadratic = settings.scheme.order == 3;
    needs.keeps_lines = settings.time.is_implicit;
    count_bytes(make_model(settings, mesh.dimension), settings, needs);
    needs.eddies = eddy_needs(settings.turbulence);
    needs.eddies.has_low_dissipation = settings.scheme.has_low_dissipation && !settings.fluid.incompressible;
    needs.eddies.is_quadratic = needs.is_quadratic;
    for (Index boundary = 0; boundary < count_of(settings.boundaries); ++boundary) {
        const BoundaryType type = settings.boundaries[boundary].type;
        if (is_exposed(type)) needs.eddies.exposed_boundaries.push_back(boundary);
        if (type == BoundaryType::nonreflecting) needs.ends.linear.push_back(boundary);
        needs.boundary_groups.push_back(kind_of(settings.boundaries[boundary]));
        if (needs.eddies.wall_distances && type == BoundaryType::wall) needs.walls.push_back(boundary);
        if (type == BoundaryType::farfield) needs.ends.level.push_back(boundary);
        if (type != BoundaryType::symmetry) continue;
        const std::vector<MirrorPlane> planes = find_mirror_planes(world, mesh, boundary);
        needs.mirrors.insert(needs.mirrors.end(), planes.begin(), planes.end());
    }
    return needs;
}

}  // namespace bora
