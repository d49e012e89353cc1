#include "solver/acoustics/noise_monitor.hpp"

#include <omp.h>

#include "opencl/device/host_device.hpp"
#include "solver/acoustics/far_field.hpp"
#include "solver/acoustics/panel_sampler.hpp"
#include "solver/acoustics/sound_files.hpp"
#include "solver/acoustics/surface_file.hpp"

namespace bora {
namespace {

// What a wave needs to arrive.
constexpr double cells_a_wavelength = 12, implicit_steps_a_period = 40, samples_a_period = 8;

class NoiseMonitor : public Monitor {
public:
    NoiseMonitor(const Domain& domain, const Case& settings)
        : world_(domain.world()), settings_(settings), acoustics_(*settings.acoustics) {
        if (acoustics_.surface) surface_ = mesh_surface(world_, domain.mesh(), settings);
    }

    void place(const Fields& fields, const Progress& progress, const Checkpoint* saved) override {
        if (!surface_) return;
        const bool is_first = !sampler_;
        sampler_.emplace(fields, settings_, *surface_);
        if (!is_first) return;
        step_ = settings_.time.step.value_or(settings_.time.cfl * progress.longest_unit_step);
        last_time_ = progress.time;
        const bool goes_on = saved != nullptr && saved->reals.contains("sound_interval");
        if (goes_on) last_sample_ = saved->reals.at("sound_last_sample");
        set_scene(fields.domain.mesh().dimension, acoustics_.surface->interval.value_or(
                                                      goes_on ? saved->reals.at("sound_interval") : usual_interval()));
        Device& busiest = std::ranges::max_element(fields.domain.subdomains(), {}, &Subdomain::own_count)->device;
        if (busiest.info().is_single) host_ = open_host_device(omp_get_max_threads(), false, host_times_);
        if (!acoustics_.listening.observers.empty())
            far_field_.emplace(world_, host_ ? *host_ : busiest, scene_, acoustics_.listening);
    }

    std::vector<std::string> open(const std::filesystem::path& folder, const Checkpoint* restart) override {
        if (!surface_) return {};
        std::vector lines{fmt::format("FW-H surface: {} panels; the sound is good up to a frequency of {:.4g}",
                                      surface_->panel_count, highest_frequency())};
        if (far_field_) std::ranges::move(far_field_->open(folder, restart), std::back_inserter(lines));
        if (!acoustics_.surface->is_saved) return lines;
        const bool goes_on = restart != nullptr && restart->integers.contains("sound_samples");
        lines.push_back(
            file_.emplace(world_, folder, scene_, goes_on ? restart->integers.at("sound_samples") : 0).warning());
        return lines;
    }

    // Takes the steps that come nearest to the interval.
    void after_step(const Progress& progress) override {
        const double step = progress.time - std::exchange(last_time_, progress.time);
        if (!surface_ || progress.time - last_sample_ + step / 2 < scene_.numbers.interval) return;
        last_sample_ = progress.time;
        const std::vector<PanelSource> sources = sampler_->sample();
        if (far_field_) far_field_->add(progress.time, sources);
        if (file_) file_->append(progress.time, sources);
    }

    void save(Checkpoint& checkpoint) override {
        if (!surface_) return;
        checkpoint.reals["sound_interval"] = scene_.numbers.interval;
        checkpoint.reals["sound_last_sample"] = last_sample_;
        if (far_field_) far_field_->save(checkpoint);
        if (file_) checkpoint.integers["sound_samples"] = file_->sync();
    }

    [[nodiscard]] std::vector<SummaryEntry> describe() const override {
        if (!surface_) return {};
        return {{{"acoustics", "panels"}, static_cast<double>(surface_->panel_count)},
                {{"acoustics", "widest_cell"}, surface_->widest_cell},
                {{"acoustics", "interval"}, scene_.numbers.interval},
                {{"acoustics", "highest_frequency"}, highest_frequency()}};
    }

    std::vector<SummaryEntry> write_results(const std::filesystem::path& folder) override {
        std::vector<SummaryEntry> entries = describe();
        if (far_field_) std::ranges::move(far_field_->write_results(folder), std::back_inserter(entries));
        std::vector<Microphone> probes;
        for (const Probe& probe : settings_.probes)
            probes.push_back({{.name = probe.name}, acoustics_.listening.start});
        if (world_.is_root() && !probes.empty()) {
            std::ranges::move(write_sound_files(folder, Heard::by_probes, probes, acoustics_.listening),
                              std::back_inserter(entries));
        }
        return entries;
    }

private:
    [[nodiscard]] double sound_speed() const {
        return std::sqrt(settings_.fluid.gamma * settings_.freestream->pressure / settings_.freestream->density);
    }

    // Nothing on the surface changes faster than a wave crosses a panel, however short the steps.
    [[nodiscard]] double usual_interval() const {
        const double crossing = surface_->usual_width / (sound_speed() * (1 + settings_.freestream->mach));
        return step_ * std::max(1.0, std::round(crossing / step_));
    }

    // Against the stream, waves are at their shortest.
    [[nodiscard]] double highest_frequency() const {
        const double wave_speed = sound_speed() * (1 - settings_.freestream->mach);
        const double period = std::max({cells_a_wavelength * surface_->widest_cell / wave_speed,
                                        samples_a_period * scene_.numbers.interval,
                                        settings_.time.is_implicit ? implicit_steps_a_period * step_ : 0});
        return 1 / period;
    }

    void set_scene(int dimension, double interval) {
        const NoiseSurface& wanted = *acoustics_.surface;
        const bool has_rim = wanted.may_be_open || wanted.span;
        scene_ = {.numbers = {.dimension = static_cast<double>(dimension),
                              .sound_speed = sound_speed(),
                              .pressure = settings_.freestream->pressure,
                              .mach = settings_.freestream->velocity / sound_speed(),
                              .interval = interval,
                              .was_silent = settings_.initial.checkpoint ? 0.0 : 1.0,
                              .inner_share = has_rim ? 0.5 : std::max(0.5 / wanted.cap_count, 0.03)},
                  .panels = surface_->panels};
        repeat(scene_, surface_->repetition, settings_, 2 * sound_speed() * interval);
    }

    Communicator world_;
    const Case& settings_;
    const Acoustics& acoustics_;
    std::optional<MeshedSurface> surface_;
    Scene scene_;
    std::optional<PanelSampler> sampler_;
    Timeline host_times_;
    std::unique_ptr<Device> host_;  // delays and their sums need double precision
    std::optional<FarField> far_field_;
    std::optional<SurfaceWriter> file_;
    double step_ = 0, last_time_ = 0, last_sample_ = std::numeric_limits<double>::lowest();
};

}  // namespace

std::unique_ptr<Monitor> make_noise_monitor(const Domain& domain, const Case& settings) {
    return std::make_unique<NoiseMonitor>(domain, settings);
}

}  // namespace bora
