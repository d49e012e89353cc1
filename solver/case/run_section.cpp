#include "opencl/kernels/flux/list.h"
#include "solver/case/sections.hpp"

namespace bora {

Scheme read_scheme(const Table& root, const Case& so_far) {
    const Table table = root.table("scheme").only_if(!so_far.fluid.incompressible, no_gas);
    Scheme scheme;
    scheme.pressure_tolerance = root.table("scheme")
                                    .only_if(so_far.fluid.incompressible.has_value(), "the flow is compressible")
                                    .get("pressure_tolerance", scheme.pressure_tolerance)
                                    .number({1e-12, 1e-2});
#define FLUX_NAME(name) #name,
    scheme.flux = table.get("flux", scheme.flux).choice({BORA_FLUXES(FLUX_NAME)});
#undef FLUX_NAME
    const Entry order = table.get("order", static_cast<double>(scheme.order));
    scheme.order = static_cast<int>(order.whole_number(1, 3));
    const Entry limiter = table.only_if(scheme.order > 1, "the order is 1").get("limiter", "van-albada");
    scheme.limiter = limiter.choice({"van-albada", "none"}) != "none";
    const bool has_fine_scales =
        so_far.turbulence.is_subgrid() || so_far.turbulence.is_hybrid() || root.has("acoustics");
    const bool is_low = has_fine_scales && so_far.time.mode != TimeMode::steady;
    scheme.has_low_dissipation = table.get("dissipation", is_low ? "low" : "upwind").choice({"upwind", "low"}) == "low";
    return scheme;
}

TimeSettings read_time(const Table& root, const Case& so_far) {
    constexpr double default_explicit_steps = 100000;
    constexpr double default_implicit_steps = 2000;
    constexpr double default_implicit_cfl = 10;
    using enum TimeMode;
    const Table table = root.table("time");
    TimeSettings time{.mode = implicit_steps};
    const auto mode = table.required("mode", "choose 'steady', 'explicit' or 'implicit'");
    if (mode)
        time.mode =
            mode->meaning<TimeMode>({{"steady", steady}, {"explicit", explicit_steps}, {"implicit", implicit_steps}});
    const bool is_steady = time.mode == steady;
    const Table if_steady = table.only_if(is_steady, "the run is not steady");
    const Table if_in_time = table.only_if(!is_steady, "a steady run has no time");

    const bool is_gas = !so_far.fluid.incompressible;
    const Entry method = if_steady.get("method", is_gas ? "implicit" : "explicit");
    time.is_implicit =
        (method.choice({"implicit", "explicit"}) == "implicit" && is_steady) || time.mode == implicit_steps;
    if (mode && !is_gas && time.is_implicit)
        (is_steady ? method : *mode).refuse("incompressible flow takes 'explicit' steps");
    if (!is_gas) time.cfl = 1;
    time.linear_solver =
        table.only_if(time.is_implicit, "the steps are explicit")
            .get("linear_solver", "gmres")
            .meaning<LinearSolver>({{"gmres", LinearSolver::gmres}, {"bicgstab", LinearSolver::bicgstab}});

    if (const auto end = if_in_time.optional("end")) time.end = end->number(positive);
    const double most_steps = time.is_implicit ? default_implicit_steps : (is_gas ? 1 : 10) * default_explicit_steps;
    const auto steps = is_steady ? table.get("steps", most_steps) : table.optional("steps");
    if (steps) time.steps = steps->whole_number(0);
    if (!time.end && !time.steps) table.complain("a run in time needs 'end' or 'steps'");
    if_in_time.exclusive("step", "cfl");
    if (const auto step = if_in_time.optional("step")) time.step = step->number(positive);
    time.cfl = table.only_if(!time.step, "the step is fixed")
                   .get("cfl", time.is_implicit ? default_implicit_cfl : time.cfl)
                   .number(positive);
    if (so_far.execution.is_single) time.residual_drop = 4;
    time.residual_drop = if_steady.get("residual_drop", time.residual_drop).number(positive);
    return time;
}

std::vector<Probe> read_probes(const Table& root, const Context& context) {
    const Table table = root.table("probes");
    std::vector<Probe> probes;
    for (const std::string& name : table.keys()) {
        const Entry entry = *table.optional(name);
        if (name.empty() || name.find_first_of(",\"\r\n") != std::string::npos) {
            entry.refuse(
                "the name heads columns of probes.csv, so it cannot be empty or hold a comma, quote or line break");
        }
        probes.push_back({name, entry.vector(context.dimension), entry.origin()});
    }
    return probes;
}

Execution read_execution(const Table& root) {
    using enum Overlap;
    const Table table = root.table("execution");
    Execution execution;
    execution.is_single = table.get("precision", "double").choice({"double", "single"}) == "single";
    execution.overlap =
        table.get("overlap", "auto")
            .meaning<Overlap>({{"auto", automatic}, {"none", none}, {"single", single}, {"double", twofold}});
    if (const auto shares = table.optional("shares")) {
        for (const Entry& share : shares->items()) execution.shares.push_back(share.number(positive));
    }
    execution.balance = table.get("balance", execution.balance).flag();
    if (const auto limit = table.optional("wall_time")) execution.wall_time = limit->number(positive);
    return execution;
}

OutputSettings read_output(const Table& root) {
    const Table table = root.table("output");
    OutputSettings output;
    output.volume = table.get("volume", output.volume).flag();
    output.surface = table.get("surface", output.volume).flag();
    output.cgns = table.only_if(output.volume, "'volume' is false").get("cgns", output.cgns).flag();
    output.report = table.get("report", output.report).flag();
    if (const auto steps = table.optional("checkpoint_steps")) output.checkpoint_steps = steps->whole_number(1);
    return output;
}

}  // namespace bora
