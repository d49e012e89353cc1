#include "solver/case/sections.hpp"

namespace bora {

std::optional<Sponge> read_sponge(const Table& root, const Case& so_far) {
    const bool is_given = root.has("sponge");
    const Table table = root.only_if(is_given, "there is no [sponge]").table("sponge");
    if (!so_far.freestream) table.complain("needs a [freestream] to relax to");
    const auto strength = table.required("strength", "give the rate of relaxation as a formula in x, y and z");
    if (!strength) return {};
    return Sponge{strength->formula("xyz", {.low = 0}), strength->origin()};
}

}  // namespace bora
