#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/case/eddy_settings.hpp"
#include "solver/case/formula.hpp"
#include "support/index.hpp"
#include "support/vec3.hpp"

namespace bora {

// viscosity = factor, or with Sutherland's law factor * T^1.5 / (T + sutherland_temperature).
struct Viscosity {
    double factor = 0;
    std::optional<double> sutherland_temperature;

    [[nodiscard]] double at(double temperature) const {
        return sutherland_temperature
                   ? factor * temperature * std::sqrt(temperature) / (temperature + *sutherland_temperature)
                   : factor;
    }
};

// A fluid of fixed density, with Boussinesq's buoyancy. Its pressure leaves out the weight of fluid at the reference
// temperature.
struct Incompressible {
    double density = 1, specific_heat = 1;
    double expansion = 0, reference_temperature = 0;
    Vec3 gravity;
    double ambient_temperature = 0;  // the default of every other one
};

struct Fluid {
    double gamma = 1.4;
    double gas_constant = 287.058;
    double prandtl = 0.72;
    std::optional<Viscosity> viscosity;            // none for the Euler equations
    std::optional<Incompressible> incompressible;  // in place of the gas
};

struct Freestream {
    double mach = 0, density = 0, pressure = 0, temperature = 0;
    Vec3 velocity;
};

// In the order of the kernels' list.
enum class TurbulenceModel { none, sa, sst, ddes, iddes, smagorinsky, wale, sigma };

struct Turbulence {
    TurbulenceModel model = TurbulenceModel::none;
    std::array<double, 2> inflow{1, 1};  // the model's variables in the free stream: nu~, or k and omega
    Freestream ambient;                  // the free stream or, without one, the initial gas at rest

    [[nodiscard]] bool is_subgrid() const { return model >= TurbulenceModel::smagorinsky; }
    [[nodiscard]] bool is_hybrid() const { return model == TurbulenceModel::ddes || model == TurbulenceModel::iddes; }
    [[nodiscard]] int variables() const {
        return model == TurbulenceModel::sst ? 2 : model == TurbulenceModel::sa || is_hybrid() ? 1 : 0;
    }
};

// Coefficients exist where there is a moving free stream and at least one boundary to sum over.
struct Reference {
    double length = 1, area = 1;
    Vec3 moment_center;
    Vec3 drag_direction, lift_direction;
    Vec3 pitch_axis;                // a moment about it raises the nose
    std::vector<Index> boundaries;  // positions in the mesh's list
};

struct InitialState {
    Formula pressure;
    VectorFormula velocity;
    std::optional<Formula> density, temperature;      // exactly one
    std::optional<InitialTurbulence> turbulence;      // added to the velocity
    std::optional<std::filesystem::path> checkpoint;  // another run's field, in place of all the above
};

enum class BoundaryType { periodic, wall, slip, symmetry, farfield, inlet, outlet, nonreflecting };

// How sound spreads towards a nonreflecting boundary. What the case leaves open is found from the mesh.
struct Radiation {
    std::optional<Vec3> center;
    int dimensions = 0;  // 1 for plane waves, 2 for cylindrical ones about `axis`, 3 for spherical ones
    Vec3 axis;
};

// Formulas may use t. Each type has just the members that its comment names.
struct Boundary {
    BoundaryType type = BoundaryType::periodic;
    std::optional<VectorFormula> velocity;                     // wall (always); inlet (without total pressure)
    std::optional<Formula> temperature;                        // wall (isothermal); inlet (with velocity)
    std::optional<Formula> heat_flux;                          // wall (not isothermal): positive out of the fluid
    std::optional<Formula> total_pressure, total_temperature;  // inlet (without velocity)
    std::optional<VectorFormula> direction;                    // such an inlet, unless the flow is normal to it
    std::optional<Formula> pressure;                           // outlet (always)
    std::optional<InletTurbulence> turbulence;                 // inlet (with velocity)
    Radiation radiation;  // nonreflecting, which has a mean velocity, temperature and pressure too
};

// Rates for each unit of volume, as formulas in space; `signal`, a formula in time, multiplies them.
struct Source {
    Formula mass;
    VectorFormula force;
    Formula heat;
    Formula signal{1};
};

struct Sponge {
    Formula strength;  // the rate of relaxation to the free stream, in space
    std::string origin;
};

struct Acoustics;  // see acoustics.hpp

struct Scheme {
    std::string flux = "roe";  // one of BORA_FLUXES in opencl/kernels/flux/list.h
    int order = 2;
    bool limiter = true;
    bool has_low_dissipation = false;
    double pressure_tolerance = 1e-6;  // of the incompressible solver
};

enum class TimeMode { steady, explicit_steps, implicit_steps };

// GMRES works on the true Jacobian, without a matrix; BiCGStab on the stored first-order one.
enum class LinearSolver { gmres, bicgstab };

struct TimeSettings {
    TimeMode mode = TimeMode::steady;
    std::optional<double> end;         // in time: end, steps or both
    std::optional<GlobalIndex> steps;  // always there in a steady run
    std::optional<double> step;        // in time: a fixed time step, in place of cfl
    double cfl = 1.5;
    bool is_implicit = false;
    LinearSolver linear_solver = LinearSolver::gmres;
    double residual_drop = 8;  // steady
};

enum class Overlap { automatic, none, single, twofold };

struct Execution {
    bool is_single = false;  // the precision
    Overlap overlap = Overlap::automatic;
    std::vector<double> shares;  // positive, one for each of a rank's devices; empty: by measured speed
    bool balance = true;
    std::optional<double> wall_time;  // seconds after which the run stops with a checkpoint
};

struct Probe {
    std::string name;
    Vec3 position;
    std::string origin;  // starts every message about it, as in "case.toml:30: probes.wake"
};

struct OutputSettings {
    bool volume = true;
    bool surface = true;  // defaults to `volume`
    bool cgns = false;    // each volume snapshot in that format too
    bool report = true;
    Cadence snapshots;  // besides the one at the end
    std::optional<GlobalIndex> checkpoint_steps;
    std::vector<DerivedField> fields;
    std::vector<PlaneSlice> slices;
    std::vector<SampleLine> lines;
};

// A case file after every check and default, for one mesh.
struct Case {
    Fluid fluid;
    Turbulence turbulence;
    std::optional<Freestream> freestream;
    std::optional<Reference> reference;
    InitialState initial;
    std::vector<Boundary> boundaries;  // in the order of the mesh's list
    std::vector<Source> sources;
    std::optional<Sponge> sponge;
    std::shared_ptr<const Acoustics> acoustics;  // none without [acoustics]
    std::optional<FlowRate> flow_rate;
    std::optional<StatisticsSettings> statistics;
    Scheme scheme;
    TimeSettings time;
    Execution execution;
    std::vector<Probe> probes;
    OutputSettings output;
    std::string effective_text;  // the case as TOML, with its defaults filled in and its paths absolute
};

}  // namespace bora
