#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "solver/domain/device_choice.hpp"
#include "solver/output/histories.hpp"
#include "solver/run/parts.hpp"
#include "solver/run/problem.hpp"
#include "solver/run/scheduler.hpp"

namespace bora {

// A problem at work on every rank and device. It writes no files, and every call is collective.
class Simulation {
public:
    // Opens the devices and partitions the mesh among the ranks.
    Simulation(const Communicator& world, const Problem& problem, std::vector<DeviceChoice> devices,
               Timeline& timeline);

    // At step 0, from the case's initial state.
    void start_afresh();

    // Goes on from a checkpoint that save() filled.
    void resume(const Checkpoint& checkpoint);
    [[nodiscard]] Checkpoint save() const;

    // If the run has diverged, says where and why, and leaves the last good state.
    std::optional<std::string> step();

    // Moves cells, or changes the overlap, if the steps so far show that it pays. Returns whether cells moved.
    bool reschedule();

    void make_room_for_output();

    [[nodiscard]] StepRecord record() const;

    [[nodiscard]] const Domain& domain() const { return domain_; }
    [[nodiscard]] const Solver& solver() const { return *solver_; }
    [[nodiscard]] const Fields& fields() const { return *fields_; }
    [[nodiscard]] const Timekeeper& timekeeper() const { return solver_->timekeeper(); }
    [[nodiscard]] const Progress& progress() const { return timekeeper().progress(); }
    [[nodiscard]] const std::vector<std::unique_ptr<Monitor>>& monitors() const { return monitors_; }
    [[nodiscard]] const Schedule& schedule() const { return scheduler_.schedule(); }
    [[nodiscard]] const CheckpointMesh& mesh_identity() const { return mesh_identity_; }
    [[nodiscard]] double volume() const { return volume_; }

    [[nodiscard]] const std::vector<std::string>& devices_left_out() const { return left_out_; }

private:
    void split_among_ranks();
    void place_solver(const Progress& start_at, const Checkpoint* saved);
    void place_monitors(const Checkpoint* saved);

    const Case& settings_;
    Timeline& timeline_;
    Equations equations_;
    std::vector<std::string> left_out_;
    DomainNeeds needs_;
    std::vector<std::unique_ptr<Device>> devices_;
    Domain domain_;
    Scheduler scheduler_;
    CheckpointMesh mesh_identity_;
    double volume_ = 0;
    std::vector<CellHit> probe_cells_;
    std::unique_ptr<Solver> solver_;
    std::optional<Fields> fields_;
    std::optional<ProbeSampler> probes_;
    std::vector<std::unique_ptr<Monitor>> monitors_;
    double last_step_seconds_ = 0;
    GlobalIndex last_step_evaluations_ = 1;
};

}  // namespace bora
