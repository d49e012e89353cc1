#pragma once

#include "partition/quadratic_fit.hpp"
#include "partition/stencil_walk.hpp"

namespace bora {

// Chooses the cells that a quadratic is fitted to: as few as give a fit that does not amplify noise.
class QuadraticStencil {
public:
    // `spreads` are those of all the rank's cells.
    QuadraticStencil(const RankMesh& mesh, const TransformTable& table, std::span<const Spread> spreads)
        : mesh_(mesh), table_(table), spreads_(spreads), walk_(mesh, table) {}

    // False if no stencil within reach will do.
    bool choose(Index cell);

    [[nodiscard]] std::span<const StencilWalk::Visit> members() const { return members_; }
    [[nodiscard]] const QuadraticFit& fit() const { return fit_; }

private:
    void add(const StencilWalk::Visit& visit, double trust);
    void add_nearest(std::span<const StencilWalk::Visit> candidates, std::size_t wanted);
    double gain();

    const RankMesh& mesh_;
    const TransformTable& table_;
    std::span<const Spread> spreads_;
    StencilWalk walk_;
    std::vector<StencilWalk::Visit> members_;
    std::vector<Patch> patches_, faces_;
    std::vector<double> trust_;
    QuadraticFit fit_;
};

}  // namespace bora
