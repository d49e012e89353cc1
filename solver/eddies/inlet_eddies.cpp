#include "solver/eddies/inlet_eddies.hpp"

#include "opencl/kernels/statistics/layout.h"
#include "solver/eddies/inlet_faces.hpp"
#include "solver/eddies/randomness.hpp"

namespace bora {
namespace {

using kernels::BLOCK;
using kernels::INLET_COUNT;
using kernels::INLET_SHELLS;

class Inlet {
public:
    Inlet(const Domain& domain, const Case& settings, Index boundary)
        : faces_(list_inlet_faces(domain, settings, boundary)),
          survey_(survey_inlet(domain, *settings.boundaries[boundary].turbulence, faces_)) {
        const std::vector<double> wavenumbers = choose_wavenumbers(domain.world(), survey_, faces_);
        modes_ = draw_inlet_modes(survey_, wavenumbers);
        for (const InletFace& face : faces_) amplitudes_.push_back(face.amplitudes(wavenumbers));
        find_leaks(domain.world());
    }

    [[nodiscard]] std::optional<InletEddies> on(std::size_t subdomain, Device& device) const {
        const std::span own(std::ranges::lower_bound(faces_, subdomain, {}, &InletFace::subdomain),
                            std::ranges::upper_bound(faces_, subdomain, {}, &InletFace::subdomain));
        if (own.empty()) return {};
        const IndexRange range{own.front().position / BLOCK * BLOCK, round_up(own.back().position + 1, BLOCK)};
        std::vector<kernels::scalar> records(static_cast<std::size_t>(range.size()) * INLET_COUNT);
        std::vector<float> amplitudes(static_cast<std::size_t>(range.size()) * INLET_SHELLS);
        for (const InletFace& face : own) {
            const Index i = face.position - range.first;
            const auto put = [&](int first, Vec3 vector) {
                put_vector(std::span(records), i, INLET_COUNT, first, vector);
            };
            put(kernels::INLET_CENTER, face.geometry.center);
            for (int row = 0; row < 3; ++row) put(kernels::INLET_FACTOR + 3 * row, face.factor.rows[row]);
            if (all_gustiness_ > 0)
                put(kernels::INLET_OFFSET, -gustiness(face) / all_gustiness_ * face.geometry.area /
                                               dot(face.geometry.area, face.geometry.area));
            records[packed_position(i, INLET_COUNT, kernels::INLET_IS_MEMBER)] = 1;
            for (int shell = 0; shell < INLET_SHELLS; ++shell)
                amplitudes[packed_position(i, INLET_SHELLS, shell)] = amplitudes_[&face - faces_.data()][shell];
        }
        std::vector<kernels::scalar> modes;
        for (const auto& [wave, direction, frequency, phase] : modes_) {
            for (const double angle : {wave.x, wave.y, wave.z, frequency, phase}) modes.push_back(angle / full_turn);
            modes.insert(modes.end(), {direction.x, direction.y, direction.z});
        }
        return InletEddies{device, range, survey_.dimension, {device, modes}, {device, records}, {device, amplitudes},
                           leaks_};
    }

private:
    // The rms of a face's flow. Faces make up for the net flow in proportion to it, so calm ones stay calm.
    static double gustiness(const InletFace& face) { return norm(face.factor.transposed(face.geometry.area)); }

    void find_leaks(const Communicator& world) {
        std::vector<PreciseSum> own(2 * modes_.size() + 1);
#pragma omp parallel for
        for (std::size_t m = 0; m < modes_.size(); ++m) {
            const InletMode& mode = modes_[m];
            for (std::size_t i = 0; i < faces_.size(); ++i) {
                const auto& [center, area] = faces_[i].geometry;
                const double flow = amplitudes_[i][m / survey_.dimension] * dot(faces_[i].factor(mode.direction), area);
                own[2 * m] += flow * std::cos(dot(mode.wave, center) + mode.phase);
                own[2 * m + 1] += flow * std::sin(dot(mode.wave, center) + mode.phase);
            }
        }
        for (const InletFace& face : faces_) own.back() += gustiness(face);
        const std::vector<double> all = world.sum(own);
        for (std::size_t m = 0; m < modes_.size(); ++m)
            leaks_.push_back({{all[2 * m], all[2 * m + 1]}, modes_[m].frequency});
        all_gustiness_ = all.back();
    }

    std::vector<InletFace> faces_;
    InletSurvey survey_;
    std::vector<InletMode> modes_;
    Ragged<float> amplitudes_;
    std::vector<InletEddies::Leak> leaks_;
    double all_gustiness_ = 0;
};

}  // namespace

void InletEddies::stir(double time, int length, const Array& means, Array& givens) const {
    double net_flow = 0;
    for (const Leak& leak : leaks) net_flow += (leak.amplitude * std::polar(1.0, -leak.frequency * time)).real();
    device.launch(Kernel::inlet_eddies, range, range.first, modes_a_shell, time, net_flow, modes, faces, amplitudes,
                  length, means, givens);
}

std::vector<std::vector<InletEddies>> make_inlet_eddies(const Domain& domain, const Case& settings) {
    std::vector<std::vector<InletEddies>> eddies(domain.subdomains().size());
    for (Index boundary = 0; boundary < count_of(settings.boundaries); ++boundary) {
        if (!settings.boundaries[boundary].turbulence) continue;
        const Inlet inlet(domain, settings, boundary);
        for (std::size_t i = 0; i < eddies.size(); ++i) {
            if (auto own = inlet.on(i, domain.subdomains()[i].device)) eddies[i].push_back(std::move(*own));
        }
    }
    return eddies;
}

}  // namespace bora
