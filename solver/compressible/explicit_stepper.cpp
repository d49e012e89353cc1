#include "solver/compressible/explicit_stepper.hpp"

namespace bora {
namespace {

struct StageRule {
    double blend;  // every stage advances by half a step, then blends with the step's start
    double time;   // that its result stands for, as a share of the step
};

constexpr std::array<StageRule, 4> stage_rules{{{1, 0.5}, {1, 1}, {1.0 / 3, 0.5}, {1, 1}}};

constexpr double stable_cfl = 2.5;  // the scheme's reach along the negative axis, 5.15, over that of upwinding, 2
constexpr int most_attempts = 10;
constexpr int attempts_at_full_length = 3;
constexpr double collapsed_step = 1e-9;

}  // namespace

std::optional<std::string> ExplicitStepper::step() {
    // Shorter retries would keep a run that is unstable by its settings alive, and wrong.
    const bool may_shorten = !settings_.step && settings_.cfl <= stable_cfl;
    double length = planned_step();
    for (int attempts = 1;; ++attempts) {
        const Survey after = attempt(length);
        if (after.failed_cells == 0) {
            complete_step(after, time_after(length));
            break;
        }
        const Vec3 place = flow_.place_of_failure();
        progress_.redone_cells += after.failed_cells;
        flow_.roll_back();
        prime();
        if (attempts == most_attempts) {
            return fmt::format("density or pressure went negative near {}, even at first order; {}", to_text(place),
                               advice());
        }
        if (attempts >= attempts_at_full_length && may_shorten) length /= 2;
    }
    if (!(survey_.unit_step > collapsed_step * progress_.longest_unit_step)) {
        return fmt::format("the time step has collapsed to {:.3g}; {}", settings_.cfl * survey_.unit_step, advice());
    }
    return {};
}

void ExplicitStepper::release_work_space() {
    for (FlowPart& part : flow_.parts()) part.release_beginnings();
}

std::string ExplicitStepper::advice() const {
    if (settings_.step && *settings_.step > stable_cfl * survey_.unit_step) {
        return fmt::format("time.step is a CFL number of {:.3g}: leave it out, or keep it below {:.3g}",
                           *settings_.step / survey_.unit_step, stable_cfl * survey_.unit_step);
    }
    if (settings_.cfl > stable_cfl) return fmt::format("time.cfl is above the stable limit of {}", stable_cfl);
    return "look at the mesh and the boundary conditions there";
}

Survey ExplicitStepper::attempt(double length) {
    for (const StageRule& rule : stage_rules) {
        flow_.advance({.step = length / 2,
                       .blend = rule.blend,
                       .is_first = &rule == &stage_rules.front() ? 1 : 0,
                       .is_last = &rule == &stage_rules.back() ? 1 : 0});
        flow_.evaluate(progress_.time + rule.time * length);
    }
    return flow_.survey();
}

}  // namespace bora
