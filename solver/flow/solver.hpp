#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "solver/flow/checkpoint_contents.hpp"
#include "solver/flow/fields.hpp"
#include "solver/flow/timekeeper.hpp"

namespace bora {

using Readings = std::vector<std::pair<std::string, double>>;

// A flow on the present subdomains. When cells move, it is saved and another is placed. Every call is collective.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    // If the run has diverged, says where and why, and leaves the last good state.
    virtual std::optional<std::string> step() = 0;

    // All but the progress.
    virtual void save(Checkpoint& checkpoint) const = 0;

    virtual void set_overlap(bool hides_exchange) = 0;

    // Frees what only a step needs, so that output does not add to the peak of memory.
    virtual void release_work_space() {}

    [[nodiscard]] virtual const Timekeeper& timekeeper() const = 0;
    [[nodiscard]] virtual Fields fields() const = 0;
    [[nodiscard]] virtual Vec3 place_of_largest_residual() const = 0;

    // Further columns of history.csv, the same at every step.
    [[nodiscard]] virtual Readings readings() const { return {}; }
};

// What a solver starts from.
struct Placement {
    const Domain& domain;
    const Case& settings;
    Timeline& timeline;
    Progress progress;
    const Checkpoint* saved = nullptr;  // none: the case's initial state. It may come from a run of other equations
    bool hides_exchange = true;
};

// All that a run knows of a kind of solver.
struct Equations {
    kernels::Model (*model)(const Case& settings, int dimension);
    DomainNeeds (*needs)(const Communicator& world, const Mesh& mesh, const Case& settings);
    std::unique_ptr<Solver> (*place)(const Placement& placement);

    // A short, typical piece of work on the initial state, by which devices are compared.
    std::function<void()> (*rehearsal)(const Domain& domain, const Case& settings, Timeline& timeline);
};

}  // namespace bora
