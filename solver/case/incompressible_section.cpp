#include <cmath>

#include "solver/case/sections.hpp"

namespace bora {
namespace {

// The temperature that the case gives first, for all those that it leaves out.
double ambient_temperature(const Table& root) {
    for (const auto& [table, key] :
         {std::pair{"freestream", "temperature"}, {"initial", "temperature"}, {"fluid", "reference_temperature"}}) {
        if (!root.has(table)) continue;
        const auto given = root.table(table).optional(key);
        if (const auto value = given ? given->formula("xyzt").constant() : std::nullopt) return *value;
    }
    return 0;
}

}  // namespace

Incompressible read_incompressible_fluid(const Table& root, const Table& fluid, int dimension, bool applies) {
    const Table table = fluid.only_if(applies, "flow.equations is not 'incompressible'");
    Incompressible liquid{.ambient_temperature = applies ? ambient_temperature(root) : 0};
    liquid.density = table.get("density", liquid.density).number(positive);
    liquid.specific_heat = table.get("specific_heat", liquid.specific_heat).number(positive);
    const Table buoyant = table.only_if(table.has("gravity") || table.has("expansion"), "there is no buoyancy");
    const char* advice = "buoyancy needs both 'gravity' and 'expansion'";
    if (const auto gravity = buoyant.required("gravity", advice)) liquid.gravity = gravity->vector(dimension);
    if (const auto expansion = buoyant.required("expansion", advice)) liquid.expansion = expansion->number();
    liquid.reference_temperature = buoyant.get("reference_temperature", liquid.ambient_temperature).number();
    return liquid;
}

std::optional<Viscosity> read_constant_viscosity(const Table& fluid, const Table& freestream, const Table& reference,
                                                 const Freestream& stream) {
    const auto reynolds = freestream.optional("reynolds");
    const auto given = reynolds ? fluid.optional("viscosity")
                                : fluid.required("viscosity", "give the dynamic viscosity, or freestream.reynolds");
    if (reynolds && given) reynolds->refuse("conflicts with fluid.viscosity; give one of the two");
    const double viscosity = reynolds ? stream.density * norm(stream.velocity) *
                                            reference.get("length", 1.0).number(positive) / reynolds->number(positive)
                             : given ? given->number({.low = 0})
                                     : 1;
    if (reynolds && !std::isnormal(viscosity)) reynolds->refuse("gives a viscosity beyond the range of numbers");
    return viscosity > 0 ? std::optional(Viscosity{viscosity}) : std::nullopt;
}

}  // namespace bora
