#include "solver/api/bora.hpp"

#include "solver/run/simulation.hpp"
#include "support/mpi_session.hpp"

namespace bora {
namespace {

Communicator started_world() {
    int is_started = 0;
    MPI_Initialized(&is_started);
    if (is_started == 0) static const MpiSession session;
    return {};
}

}  // namespace

struct Session::Parts {
    Communicator world = started_world();
    Timeline timeline;
    std::vector<DeviceChoice> choices;
    Problem problem;
    Simulation simulation;

    Parts(const std::filesystem::path& case_file, const std::vector<std::string>& settings, const std::string& devices)
        : choices(choose_devices(world, devices)),
          problem(load_problem(world, case_file, settings)),
          simulation(world, problem, choices, timeline) {}
};

Session::Session(const std::filesystem::path& case_file, const std::vector<std::string>& settings,
                 const std::string& devices)
    : parts_(std::make_unique<Parts>(case_file, settings, devices)) {
    parts_->simulation.start_afresh();
}

Session::~Session() = default;

bool Session::is_over() const { return parts_->simulation.timekeeper().is_over(); }

void Session::step() {
    if (is_over()) throw InputError("the case is over: raise time.end or time.steps to go on");
    if (const auto failure = parts_->simulation.step()) throw Error(ExitStatus::diverged, *failure);
    if (!is_over()) parts_->simulation.reschedule();
}

std::map<std::string, double> Session::history() const {
    const Readings row = history_row(parts_->simulation.record(), parts_->simulation.volume());
    return {row.begin(), row.end()};
}

std::map<std::string, Session::State> Session::probes() const {
    std::map<std::string, State> states;
    auto probe = parts_->problem.settings.probes.begin();
    for (const ProbeValue& it : parts_->simulation.record().probes) {
        states[probe++->name] = {
            it.density, it.pressure, it.temperature, {it.velocity.x, it.velocity.y, it.velocity.z}};
    }
    return states;
}

}  // namespace bora
