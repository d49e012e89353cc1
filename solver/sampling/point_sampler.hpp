#pragma once

#include "partition/cell_search.hpp"
#include "solver/output/field_rows.hpp"

namespace bora {

// The fields at the points that each rank lists, for one placement of the cells. Both calls are collective.
class PointSampler {
public:
    PointSampler(const Fields& flow, const Case& settings, const std::vector<CellHit>& points);

    [[nodiscard]] std::vector<CellField> sample() const;

private:
    struct Request {
        int asker, owner;
        Index point, part, slot;
        Vec3 offset;
    };

    const Fields& flow_;
    const Case& settings_;
    std::vector<Request> requests_;  // of any rank to this one, part after part
    std::vector<int> askers_;
    std::vector<CellTap> taps_;
};

}  // namespace bora
