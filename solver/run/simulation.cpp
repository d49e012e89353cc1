#include "solver/run/simulation.hpp"

#include <malloc.h>

#include "solver/run/calibration.hpp"

namespace bora {
namespace {

std::vector<Device*> pointers_to(const std::vector<std::unique_ptr<Device>>& devices) {
    std::vector<Device*> pointers;
    pointers.reserve(devices.size());
    for (const auto& device : devices) pointers.push_back(device.get());
    return pointers;
}

std::vector<std::unique_ptr<Device>> open_in_parts(const Communicator& world, const Problem& problem,
                                                   const DomainNeeds& needs, std::vector<DeviceChoice>& choices,
                                                   Timeline& timeline) {
    split_large_devices(world, problem.mesh, needs, choices);
    return open_devices(choices, kernel_options(problem.settings, problem.mesh.dimension), timeline);
}

// The case has a share for each device, and the scheduler one for each of its parts.
Execution for_parts(const Communicator& world, Execution execution, const std::vector<DeviceChoice>& choices) {
    const std::vector<double> shares = std::exchange(execution.shares, {});
    if (!shares.empty() && shares.size() != choices.size()) {
        throw InputError("execution.shares has {} entries, but rank {} has {} device{}; name them with --devices",
                         shares.size(), world.rank(), choices.size(), choices.size() == 1 ? "" : "s");
    }
    for (std::size_t i = 0; i < shares.size(); ++i)
        execution.shares.insert(execution.shares.end(), choices[i].parts, shares[i] / choices[i].parts);
    return execution;
}

// Calls integer(name, member) and real(name, member) for what a checkpoint keeps of the progress.
template <class AnyProgress, class Integer, class Real>
void for_each_member(AnyProgress& progress, Integer integer, Real real) {
    integer("step", progress.step);
    integer("residual_evaluations", progress.residual_evaluations);
    integer("redone_cells", progress.redone_cells);
    real("time", progress.time);
    real("peak_residual", progress.peak_residual);
    real("peak_change", progress.peak_change);
    real("longest_unit_step", progress.longest_unit_step);
    integer("record_step", progress.record_step);
    real("record_residual", progress.record_residual);
    real("cfl", progress.cfl);
    real("linear_tolerance", progress.linear_tolerance);
    real("last_step", progress.last_step);
}

double volume_of(const Communicator& world, const RankMesh& mesh) {
    std::array<PreciseSum, 1> own;
    for (Index cell = 0; cell < mesh.own_end; ++cell) own[0] += mesh.geometry[cell].volume;
    return world.sum(own)[0];
}

}  // namespace

Simulation::Simulation(const Communicator& world, const Problem& problem, std::vector<DeviceChoice> devices,
                       Timeline& timeline)
    : settings_(problem.settings),
      timeline_(timeline),
      equations_(equations_of(settings_)),
      left_out_(drop_unfit(devices, settings_.execution.is_single)),
      needs_(needs_of(world, problem.mesh, settings_)),
      devices_(open_in_parts(world, problem, needs_, devices, timeline)),
      domain_(world, problem.mesh, pointers_to(devices_), needs_),
      scheduler_(domain_, for_parts(world, settings_.execution, devices),
                 measure_speeds(world, domain_.devices(), settings_)),
      mesh_identity_{fingerprint(world, problem.mesh), problem.mesh.cells} {
    for (const auto& device : devices_) timeline.clear_totals(device->track());
    split_among_ranks();
    volume_ = volume_of(world, domain_.rank_mesh());
    probe_cells_ = locate_probes(world, domain_.rank_mesh(), settings_.probes);
    monitors_ = make_monitors(domain_, settings_);
}

void Simulation::start_afresh() {
    const auto& source = settings_.initial.checkpoint;
    if (source) {
        const Checkpoint field = read_checkpoint(domain_.world(), *source, mesh_identity_);
        place_solver({}, &field);
    } else {
        place_solver({}, nullptr);
    }
    place_monitors(nullptr);
}

void Simulation::resume(const Checkpoint& checkpoint) {
    if ((checkpoint.integers.at("is_steady") != 0) != (settings_.time.mode == TimeMode::steady)) {
        throw InputError(
            "--restart: the earlier run had another time.mode; to start from its field, give its checkpoint.h5 as "
            "initial.checkpoint");
    }
    Progress progress;
    for_each_member(
        progress, [&](const char* name, GlobalIndex& value) { value = checkpoint.integers.at(name); },
        [&](const char* name, double& value) {
            if (checkpoint.reals.contains(name)) value = checkpoint.reals.at(name);  // older ones lack some
        });
    place_solver(progress, &checkpoint);
    place_monitors(&checkpoint);
}

Checkpoint Simulation::save() const {
    Checkpoint checkpoint;
    checkpoint.integers["is_steady"] = settings_.time.mode == TimeMode::steady ? 1 : 0;
    for_each_member(
        progress(), [&](const char* name, GlobalIndex value) { checkpoint.integers[name] = value; },
        [&](const char* name, double value) { checkpoint.reals[name] = value; });
    solver_->save(checkpoint);
    for (const auto& monitor : monitors_) monitor->save(checkpoint);
    return checkpoint;
}

std::optional<std::string> Simulation::step() {
    const auto timer = timeline_.time("steps");
    const double start = clock_seconds();
    const GlobalIndex evaluations = progress().residual_evaluations;
    auto failure = solver_->step();
    last_step_seconds_ = clock_seconds() - start;
    last_step_evaluations_ = progress().residual_evaluations - evaluations;
    return failure;
}

bool Simulation::reschedule() {
    const auto timer = timeline_.time("balancing");
    const Scheduler::Change change =
        scheduler_.after_step(last_step_seconds_, last_step_evaluations_, timekeeper().steps_left());
    solver_->set_overlap(schedule().overlap != Overlap::none);
    if (change < Scheduler::Change::devices) return false;
    const Checkpoint saved = save();
    const Progress now = progress();
    probes_.reset();
    fields_.reset();
    solver_.reset();
    if (change == Scheduler::Change::ranks) split_among_ranks();
    const double start = clock_seconds();
    place_solver(now, &saved);
    scheduler_.note_cost(Scheduler::Change::devices, clock_seconds() - start);
    place_monitors(&saved);
    return true;
}

void Simulation::make_room_for_output() {
    solver_->release_work_space();
    malloc_trim(0);
}

StepRecord Simulation::record() const {
    return {
        progress(),        timekeeper().survey(), timekeeper().residual_drop(), force_coefficients(*fields_, settings_),
        probes_->sample(), solver_->readings()};
}

void Simulation::split_among_ranks() {
    const double start = clock_seconds();
    domain_.split_among_ranks(schedule().rank_speeds);
    scheduler_.note_cost(Scheduler::Change::ranks, clock_seconds() - start);
}

void Simulation::place_solver(const Progress& start_at, const Checkpoint* saved) {
    const double start = clock_seconds();
    domain_.split_among_devices(schedule().shares, schedule().overlap == Overlap::twofold);
    // Until a move has been timed, this stands for it: the rest of a first placement may be mostly a driver's compiler.
    scheduler_.note_cost(Scheduler::Change::devices, 2 * (clock_seconds() - start));
    solver_ = equations_.place({domain_, settings_, timeline_, start_at, saved, schedule().overlap != Overlap::none});
    fields_.emplace(solver_->fields());
    probes_.emplace(*fields_, probe_cells_);
    malloc_trim(0);  // what set-up has freed would otherwise count towards the peak
}

void Simulation::place_monitors(const Checkpoint* saved) {
    for (const auto& monitor : monitors_) monitor->place(*fields_, progress(), saved);
}

}  // namespace bora
