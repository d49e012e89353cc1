#include "solver/run/scheduler.hpp"

#include <limits>
#include <numeric>

namespace bora {
namespace {

constexpr std::size_t window_steps = 5;
constexpr int warm_up_steps = 2;
constexpr double device_tolerance = 0.03;
constexpr double rank_tolerance = 0.06;
constexpr double clear_gain = 0.03;    // less overlap must be faster by more than the noise
constexpr double trial_budget = 0.02;  // of the time left

double median(std::vector<double> values) {
    const auto middle = values.begin() + count_of(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double total(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

}  // namespace

const char* name_of(Overlap overlap) {
    constexpr std::array names{"auto", "none", "single", "double"};
    return names.at(static_cast<std::size_t>(overlap));
}

Scheduler::Scheduler(const Domain& domain, const Execution& settings, const std::vector<double>& device_speeds)
    : domain_(domain),
      schedule_{domain.world().gather(total(device_speeds)), settings.shares.empty() ? device_speeds : settings.shares,
                settings.overlap},
      among_devices_(device_tolerance),
      among_ranks_(rank_tolerance),
      steps_to_skip_(warm_up_steps),
      device_seconds_(domain.devices().size()) {
    const Communicator& world = domain.world();
    const auto& devices = domain.devices();
    const bool has_halos = world.size() > 1 || devices.size() > 1;
    is_balancing_ = settings.balance && has_halos;
    if (settings.overlap != Overlap::automatic) return;

    const bool has_host = std::ranges::any_of(devices, [](const Device* device) { return device->info().is_host; });
    if (world.any(world.size() > 1 && has_host && devices.size() > 1)) trials_.push_back({Overlap::twofold});
    if (has_halos) trials_.insert(trials_.end(), {{Overlap::single}, {Overlap::none}});
    schedule_.overlap = has_halos ? trials_.front().overlap : Overlap::none;
}

Scheduler::Change Scheduler::after_step(double seconds, GlobalIndex evaluations, double steps_left) {
    const bool is_trying = trials_done_ < trials_.size();
    if (!is_trying && !is_balancing_) return Change::none;
    const std::vector<double> busy = domain_.busy_seconds();
    const std::vector<double> before = std::exchange(busy_before_, busy);
    if (steps_to_skip_ > 0) {
        --steps_to_skip_;
        return Change::none;
    }
    step_seconds_.push_back(seconds);
    evaluation_seconds_.push_back(seconds / static_cast<double>(evaluations));  // implicit steps differ in length
    for (std::size_t i = 0; i < busy.size(); ++i) device_seconds_[i].push_back(busy[i] - before[i]);
    if (step_seconds_.size() < window_steps) return Change::none;

    const Change change = is_trying ? continue_trials(steps_left) : balance(steps_left);
    step_seconds_.clear();
    evaluation_seconds_.clear();
    for (std::vector<double>& samples : device_seconds_) samples.clear();
    return change;
}

void Scheduler::note_cost(Change change, double seconds) {
    if (change < Change::devices) return;
    (change == Change::ranks ? rank_move_seconds_ : device_move_seconds_) = domain_.world().max(seconds);
    steps_to_skip_ = std::max(steps_to_skip_, 1);
    among_devices_.reset();
    if (change == Change::ranks) among_ranks_.reset();
}

Scheduler::Change Scheduler::continue_trials(double steps_left) {
    Trial& done = trials_[trials_done_++];
    done.seconds = domain_.world().max(median(evaluation_seconds_));
    const double seconds_left = steps_left * domain_.world().max(median(step_seconds_));
    if (done.overlap == Overlap::twofold && 2 * device_move_seconds_ > trial_budget * seconds_left) {
        trials_.resize(trials_done_);  // the others need cells moved, there and perhaps back
    }
    if (trials_done_ < trials_.size()) return switch_to(trials_[trials_done_].overlap);
    Trial best = trials_.front();
    for (const Trial& trial : trials_) {
        if (trial.seconds < (1 - clear_gain) * best.seconds) best = trial;
    }
    return switch_to(best.overlap);
}

Scheduler::Change Scheduler::switch_to(Overlap overlap) {
    const Overlap before = std::exchange(schedule_.overlap, overlap);
    return (before == Overlap::twofold) != (overlap == Overlap::twofold) ? Change::devices : Change::overlap;
}

Scheduler::Change Scheduler::balance(double steps_left) {
    Balancer::Observation devices{.steps = window_steps};
    double speed = 0;
    for (std::size_t i = 0; i < device_seconds_.size(); ++i) {
        devices.cells.push_back(domain_.subdomains()[i].own_count);
        devices.seconds.push_back(median(device_seconds_[i]));
        if (devices.seconds[i] > 0) speed += devices.cells[i] / devices.seconds[i];
    }
    const std::vector<double> capacities = domain_.capacities();
    const auto shares = among_devices_.observe(devices, capacities, device_move_seconds_, steps_left);
    if (shares) schedule_.shares = *shares;

    // A rank is judged by the time that it would take with its devices in balance.
    struct RankState {
        double cells, seconds, capacity;
        bool moves_cells;
    };
    const double cells = total(devices.cells);
    const double capacity = std::min(total(capacities), static_cast<double>(std::numeric_limits<Index>::max()));
    Balancer::Observation ranks{.steps = window_steps};
    std::vector<double> limits;
    bool any_moves = false;
    for (const RankState& rank :
         domain_.world().gather(RankState{cells, speed > 0 ? cells / speed : 0, capacity, shares.has_value()})) {
        ranks.cells.push_back(rank.cells);
        ranks.seconds.push_back(rank.seconds);
        limits.push_back(rank.capacity);
        any_moves = any_moves || rank.moves_cells;
    }
    if (const auto speeds =
            among_ranks_.observe(ranks, limits, rank_move_seconds_ + device_move_seconds_, steps_left)) {
        schedule_.rank_speeds = *speeds;
        return Change::ranks;
    }
    return any_moves ? Change::devices : Change::none;
}

}  // namespace bora
