#pragma once

#include <vector>

#include "partition/cell_search.hpp"
#include "solver/case/case.hpp"
#include "solver/output/cell_tap.hpp"

namespace bora {

struct ProbeValue {
    double density, pressure, temperature;
    Vec3 velocity;
};

// A point on a curved wall may lie just outside the mesh's facets. Within a quarter of a cell's radius it counts as in.
inline bool is_in_fluid(const CellHit& hit) { return hit.excess <= 0.25; }

// Collective. Throws InputError for a probe that is not in the fluid.
std::vector<CellHit> locate_probes(const Communicator& world, const RankMesh& mesh, const std::vector<Probe>& probes);

// Reads the probes' cells, wherever the present partition has them, and extrapolates along their gradients.
class ProbeSampler {
public:
    ProbeSampler(const Fields& flow, std::vector<CellHit> hits);

    // Collective.
    [[nodiscard]] std::vector<ProbeValue> sample() const;

private:
    struct Tap {
        CellTap cells;
        std::vector<std::size_t> probes;
    };

    Communicator world_;
    Medium medium_;
    std::vector<CellHit> hits_;
    std::vector<Tap> taps_;
};

}  // namespace bora
