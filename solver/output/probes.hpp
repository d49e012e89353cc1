#pragma once

#include <vector>

#include "partition/cell_search.hpp"
#include "solver/case/case.hpp"
#include "solver/flow/fields.hpp"

namespace bora {

struct ProbeValue {
    double density, pressure, temperature;
    Vec3 velocity;
};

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
        const Fields::Part& part;
        std::vector<std::size_t> probes;
        std::vector<Index> cells;
        DeviceArray<int> slots;
        DeviceArray<kernels::scalar> states, gradients;
    };

    const Fields& flow_;
    Communicator world_;
    Medium medium_;
    std::vector<CellHit> hits_;
    std::vector<Tap> taps_;
};

}  // namespace bora
