#include "solver/compressible/source_terms.hpp"

#include "solver/domain/cell_means.hpp"

namespace bora {

SourceTerms::SourceTerms(const Subdomain& subdomain, const Case& settings)
    : subdomain_(subdomain),
      sources_(settings.sources),
      total_(subdomain.device, sources_.empty() && !settings.flow_rate ? 0 : 5 * subdomain.centers.size()),
      has_uniform_(settings.flow_rate.has_value()) {
    for (const Source& source : sources_) {
        const auto shape = shapes_.emplace_back(subdomain.device, total_.size()).overwrite();
        const std::array formulas{source.mass, source.force[0], source.force[1], source.force[2], source.heat};
        for (int component = 0; component < count_of(formulas); ++component) {
            const std::vector<double> values =
                means_of({subdomain.dimension}, subdomain.centers, subdomain.quadratic.cell_spreads,
                         [&](auto points) { return formulas[component].evaluate(points, 0); });
            for (Index slot = 0; slot < count_of(values); ++slot) {
                shape[packed_position(slot, 5, component)] = subdomain.numbers[slot] < 0 ? 0 : values[slot];
            }
        }
    }
}

void SourceTerms::move_to(double time) {
    time_ = time;
    if (!is_final_) add_up();
}

void SourceTerms::set_uniform(Vec3 force, double heat) {
    force_ = force;
    heat_ = heat;
    add_up();
}

void SourceTerms::add_up() {
    is_final_ = true;
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        const Formula& signal = sources_[i].signal;
        const kernels::scalar kept = i == 0 ? 0 : 1;
        const kernels::scalar strength = signal.evaluate(std::array{Vec3{}}, time_)[0];
        subdomain_.device.launch(Kernel::add_source, subdomain_.cells.own(), kept, strength, shapes_[i], total_);
        is_final_ = is_final_ && !signal.varies_in_time();
    }
    if (!has_uniform_) return;
    subdomain_.device.launch(Kernel::add_uniform_source, subdomain_.cells.own(), sources_.empty() ? 0.0 : 1.0, force_.x,
                             force_.y, force_.z, heat_, subdomain_.volumes, total_);
}

}  // namespace bora
