#pragma once

#include "solver/case/case.hpp"

namespace bora {

// The whole mesh's totals for one state.
struct Survey {
    double mass = 0, kinetic_energy = 0;
    double residual = 0;        // the root mean square over the cells of the net flow of mass
    double unit_step = 0;       // the time step at a CFL number of 1
    double largest_change = 0;  // relative, in any variable, over a local step at a CFL number of 1
    GlobalIndex failed_cells = 0;
};

// How far a run has come: with the state, all that a restart needs.
struct Progress {
    GlobalIndex step = 0;
    double time = 0;  // in a steady run, the step again
    GlobalIndex residual_evaluations = 0;
    GlobalIndex redone_cells = 0;  // times that a cell went negative and its step was redone at first order
    double peak_residual = 0, peak_change = 0;
    double longest_unit_step = 0;
    double record_residual = 0;  // the last one that was clearly the lowest so far
    GlobalIndex record_step = 0;
    double cfl = 0, linear_tolerance = 0;  // of a steady implicit run's next step
    double last_step = 0;                  // the length of an implicit run's last time step
};

// Keeps a run's progress, and decides how long its next step is and when it is over.
class Timekeeper {
public:
    Timekeeper(const TimeSettings& settings, Progress start);

    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] double residual_drop() const;
    [[nodiscard]] bool has_converged() const;
    [[nodiscard]] bool has_stalled() const;
    [[nodiscard]] bool is_at_end() const;
    [[nodiscard]] bool is_over() const { return has_converged() || has_stalled() || is_at_end(); }
    [[nodiscard]] bool is_steady() const { return settings_.mode == TimeMode::steady; }
    [[nodiscard]] double planned_step() const;

    // An estimate; in a steady run, from the rate of convergence so far.
    [[nodiscard]] double steps_left() const;

protected:
    [[nodiscard]] double time_after(double length) const;

    // Takes note of the present state's survey, and of the residual evaluations since the last one.
    void accept(const Survey& survey, GlobalIndex evaluations);

    TimeSettings settings_;
    Progress progress_;
    Survey survey_;
};

}  // namespace bora
