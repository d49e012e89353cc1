#include "solver/output/cell_tap.hpp"

#include "solver/flow/datum.hpp"

namespace bora {
namespace {

using kernels::EDDY_RECORD;
using kernels::GRADIENT_RECORD;
using kernels::STATE_RECORD;

// Next to a jump this large, the unlimited gradient would overshoot.
constexpr double roughest_linear = 0.5;

}  // namespace

std::array<double, 5> HostRecords::extrapolated(std::size_t cell, Vec3 offset) const {
    const auto g = gradients.subspan(cell * GRADIENT_RECORD, GRADIENT_RECORD);
    if (!(std::abs(g.back()) < roughest_linear)) offset = {};
    std::array<double, 5> values{};
    for (std::size_t k = 0; k < values.size(); ++k)
        values[k] = datum[k] + states[cell * STATE_RECORD + k] + dot({g[3 * k], g[3 * k + 1], g[3 * k + 2]}, offset);
    return values;
}

CellTap::CellTap(const Fields& flow, std::size_t part, std::vector<Index> slots)
    : flow_(flow), part_(part), slots_(std::move(slots)) {
    Device& device = flow.parts[part].subdomain.device;
    list_ = record_list(device, slots_);
    states_ = {device, slots_.size() * STATE_RECORD};
    gradients_ = {device, slots_.size() * GRADIENT_RECORD};
    eddies_ = {device, flow.has_eddies ? slots_.size() * EDDY_RECORD : 0};
}

HostRecords CellTap::read() const {
    const Fields::Part& part = flow_.parts[part_];
    for (const Index slot : slots_) flow_.refresh(part_, slot);
    const auto pack = [&](int length, const Fields::Array& from, const Fields::Array& to) {
        part.subdomain.device.launch(Kernel::pack_records, {0, count_of(list_)}, length, length, list_, from, to);
    };
    pack(STATE_RECORD, part.states, states_);
    pack(GRADIENT_RECORD, part.gradients, gradients_);
    if (flow_.has_eddies) pack(EDDY_RECORD, part.eddies, eddies_);
    return {states_.read(), gradients_.read(), eddies_.read(), values_of(flow_.datum)};
}

}  // namespace bora
