#include "solver/compressible/stepper.hpp"

namespace bora {

Stepper::Stepper(Flow& flow, const TimeSettings& settings, Progress start) : Timekeeper(settings, start), flow_(flow) {
    prime();
}

void Stepper::prime() {
    flow_.evaluate(progress_.time);
    const Survey survey = flow_.survey();
    accept(survey, flow_.take_evaluation_count());
}

void Stepper::complete_step(const Survey& survey, double time) {
    ++progress_.step;
    progress_.time = time;
    accept(survey, flow_.take_evaluation_count());
}

}  // namespace bora
