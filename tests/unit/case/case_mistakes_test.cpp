#include <doctest/doctest.h>

#include "tests/unit/case/case_text.hpp"

namespace bora::test {
namespace {

std::string mistake(const std::string& text, const Words& overrides = {}, const Words& names = airfoil_names) {
    try {
        read_case(text, overrides, names);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

void check_says(const std::string& message, const std::string& part) {
    CHECK_MESSAGE(message.find(part) != std::string::npos, message, " lacks: ", part);
}

void check_mistakes(const std::string& text, const std::vector<std::pair<const char*, const char*>>& mistakes) {
    for (const auto& [word, part] : mistakes) check_says(mistake(text, {word}), part);
}

TEST_CASE("wrong keys and values are named, with the likely intent") {
    check_mistakes(airfoil_case,
                   {
                       {"freestream.mahc=2", "--set: freestream.mahc: unknown key; did you mean 'freestream.mach'?"},
                       {"scheme.cfl=2", "did you mean 'time.cfl'?"},
                       {"time={mod='steady'}", "did you mean 'time.mode'?"},
                       {"time={}", "'mode' is missing"},
                       {"scheme.flux=hlcc", "did you mean 'hllc'?"},
                       {"flow.equations=Euler", "did you mean 'euler'?"},
                       {"flow.equations=euler", "did you mean 'slip'?"},
                       {"freestream.temperature=-1", "must be above 0"},
                       {"freestream.mach=nan", "must be finite"},
                       {"freestream.mach=fast", "expected a number"},
                       {"initial.pressure=1 - 2", "must be above 0"},
                       {"time.steps=1.5", "whole number"},
                       {"time.steps=1e30", "at most"},
                       {"output.volume=1", "true or false"},
                       {"probes.a=[1, 2, 3]", "the mesh is 2D"},
                       {"probes.'a,b'=[1, 2]", "comma"},
                       {"reference.lift_axis=z", "the mesh is 2D"},
                       {"reference.boundaries=['wnig']", "did you mean 'wing'?"},
                       {"boundary.wing.temperature=300 + t", "cannot use t"},
                       {"fluid.viscosity=constant", "needs freestream.reynolds"},
                       {"time.mode.x=1", "not a table"},
                       {"time.steps", "KEY=VALUE"},
                   });
    check_mistakes(box_case, {
                                 {"time={mode='explicit'}", "needs 'end' or 'steps'"},
                                 {"time={mode='explicit', end=1, step=1, cfl=1}", "conflicts with time.cfl"},
                                 {"mesh.box.upper=[1, 0]", "above that of 'lower'"},
                                 {"mesh.box.cells=[1e9, 1e9]", "too many"},
                                 {"source=[{mass='t'}]", "cannot use t"},
                                 {"source=[{mass=1, signal='x'}]", "cannot use x"},
                                 {"source=[{haet=1}]", "did you mean 'source.heat'?"},
                                 {"source.mass=1", "[[source]]"},
                                 {"boundary.far.type=farfield", "needs a [freestream]"},
                                 {"boundary.far.type=outlet", "'pressure' is missing"},
                             });
    check_says(mistake(airfoil_case, {"fluid.viscosity=1", "freestream.reynolds=1"}), "conflicts");
    check_says(mistake(airfoil_case + "stesp = 3\n"), ".toml:12: time.stesp: unknown key");
    check_says(mistake(airfoil_case + "cfl = 0,5\n"), ".toml:12:");
    check_says(mistake(std::string("\xFF\xFE[\0m\0", 6)), "UTF-8");
    CHECK_THROWS_WITH(CaseFile(case_path(), {}), doctest::Contains("No such file"));
}

TEST_CASE("keys without effect are refused, and so is what this version lacks") {
    for (const char* word :
         {"time.end=1", "time.step=1", "boundary.far.pressure=1", "boundary.wing.direction=[1, 0]"}) {
        check_says(mistake(airfoil_case, {word}), "has no effect");
    }
    for (const char* word : {"fluid.prandtl=1", "fluid.viscosity=1", "time.residual_drop=4", "reference.area=2",
                             "freestream.angle_of_attack=1", "scheme={order=1, limiter='none'}"}) {
        check_says(mistake(box_case, {word}), "has no effect");
    }
    check_says(mistake(airfoil_case, {"execution.precision=half"}), "is not one of");
}

TEST_CASE("a turbulence model needs viscosity, and LES needs time") {
    check_says(mistake(airfoil_case, {"flow.turbulence=wale"}), "steady");
    check_says(mistake(box_case, {"flow.turbulence=sa"}), "navier-stokes");
    check_says(mistake(airfoil_case, {"flow.turbulence=sst", "freestream.nu_tilde_ratio=4"}), "has no effect");
    check_says(mistake(airfoil_case, {"flow.turbulence=sa", "freestream.eddy_viscosity_ratio=4"}), "has no effect");
    check_says(mistake(airfoil_case, {"time.method=explicit", "time.linear_solver=gmres"}), "has no effect");
    check_says(mistake(box_case, {"time.method=implicit"}), "has no effect");
}

TEST_CASE("boundary tables are checked against the mesh") {
    check_mistakes(airfoil_case,
                   {
                       {"boundary.wign.type=wall", "the mesh's boundaries are 'far', 'wing'; did you mean 'wing'?"},
                       {"boundary.'*'.type=wall", "has no effect"},
                       {"boundary.wing.upper.type=wall", R"(boundary."wing.upper")"},
                       {"mesh.periodic=[['far', 'wing']]", "takes no table"},
                       {"mesh.periodic=[['fra', 'wing']]", "did you mean 'far'?"},
                       {"mesh.periodic=[['far', 'far']]", "twice"},
                       {"mesh.periodic=['far', 'wing']", "pairs of boundary names"},
                   });
    check_says(mistake(airfoil_case, {}, {"far", "wing", "flap"}), "'flap' has no condition");
    check_says(mistake(box_case, {"boundary.'w*'.type=slip", "boundary.'*g'.type=slip"}), "'wing' is ambiguous");
}

}  // namespace
}  // namespace bora::test
