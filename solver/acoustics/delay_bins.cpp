#include "solver/acoustics/delay_bins.hpp"

#include <limits>
#include <numbers>

#include "solver/domain/subdomain.hpp"

namespace bora {
namespace {

using kernels::BLOCK;
using std::numbers::pi;

constexpr int spline_taps = 4;
constexpr double most_records = 1 << 26;

// The inverse of a cubic B-spline's smoothing, to sixth order.
constexpr std::array sharpening{7.0 / 240, -17.0 / 60, 181.0 / 120, -17.0 / 60, 7.0 / 240};
constexpr int extra_bins = spline_taps + sharpening.size() - 2;

// The surface as an observer sees it. Delays and distances are in sampling intervals.
struct View {
    double least_delay, most_delay, least_distance, most_distance;
    double closeness;  // the largest ratio of a panel's width to its distance
    double winding;    // 1 inside a closed surface and 0 outside
    double gain;       // what a unit pressure all over it could give at most
};

Vec3 flattened(const Scene& scene, Vec3 v) {
    return v - dot(v, scene.numbers.endless_axis) * scene.numbers.endless_axis;
}

View view_from(const Communicator& world, const Scene& scene, const kernels::Propagation& air, Vec3 observer) {
    const Vec3 mach{air.mach[0], air.mach[1], air.mach[2]};
    const bool is_flat = scene.is_flat(), is_2d = scene.numbers.dimension == 2;
    std::vector<double> most(5, std::numeric_limits<double>::lowest());
    std::array<PreciseSum, 2> sums;
    for (const Transform& image : scene.images) {
        const Vec3 place = image(observer);
        for (const auto& [center, area] : scene.panels) {
            const Vec3 reach = flattened(scene, place - center);
            const double drift = dot(mach, reach), gap = std::max(norm(reach), 1e-100), size = norm(area);
            const double distance = std::sqrt(drift * drift + air.squeeze * gap * gap);
            const double delay = air.slowness * (distance - drift);
            const std::array extremes{-delay, delay, -air.slowness * distance, air.slowness * distance,
                                      (is_2d ? size : std::sqrt(size)) / gap};
            for (std::size_t i = 0; i < most.size(); ++i) most[i] = std::max(most[i], extremes[i]);
            sums[0] += -dot(area, reach) / (is_flat ? 2 * pi * gap * gap : 4 * pi * gap * gap * gap);
            sums[1] += size * (air.slowness + 1 / distance) / (is_flat ? 2 * pi : 4 * pi * distance);
        }
    }
    most = world.max(most);
    const std::vector<double> all = world.sum(sums);
    return {-most[0], most[1], -most[2], most[3], most[4], scene.numbers.scale * all[0], scene.numbers.scale * all[1]};
}

// The knots that the kernel can find between two values, with room for its round-off.
std::pair<double, double> knots_between(double least, double most) {
    const double first = std::floor(least - 1e-3);
    return {first, std::floor(most + 1e-3) - first + 1};
}

double ring_at(double distance) { return int{kernels::RINGS_AN_E_FOLD} * std::log(distance); }

}  // namespace

DelayBins::DelayBins(const Communicator& world, Device& device, const Scene& scene,
                     const std::vector<Observer>& observers)
    : world_(world), device_(device), interval_(scene.numbers.interval) {
    const Vec3 mach = flattened(scene, scene.numbers.mach);
    const double squeeze = 1 - dot(mach, mach);
    air_ = {.mach = {mach.x, mach.y, mach.z},
            .squeeze = squeeze,
            .slowness = 1 / (squeeze * scene.numbers.sound_speed * interval_),
            .listeners = round_up(count_of(observers), BLOCK),
            .images = count_of(scene.images),
            .panels = count_of(scene.panels),
            .is_flat = scene.is_flat() ? 1 : 0};
    weight_ = scene.numbers.scale / (scene.is_flat() ? 2 * pi * std::sqrt(squeeze) : 4 * pi);

    std::vector<double> listeners(static_cast<std::size_t>(air_.listeners) * kernels::LISTENER_COUNT);
    std::vector<double> places(3 * scene.images.size() * air_.listeners);
    double records = 0;
    for (Index i = 0; i < air_.listeners; ++i) {
        const Observer& observer = observers[std::min(i, count_of(observers) - 1)];
        for (Index image = 0; image < air_.images; ++image) {
            const Vec3 place = flattened(scene, scene.images[image](observer.position));
            put_vector(std::span(places), image * air_.listeners + i, 3, 0, place);
        }
        const auto at = [&](int component) -> double& {
            return listeners[packed_position(i, kernels::LISTENER_COUNT, component)];
        };
        if (i >= count_of(observers)) {  // padding has one record, which nobody reads
            at(kernels::LISTENER_ORIGIN) = records++;
            continue;
        }
        const View view = view_from(world, scene, air_, observer.position);
        if (view.closeness > 1 || view.winding > scene.numbers.inner_share) {
            throw InputError(
                "{}: the observer at {} is {} the FW-H surface, where the integral gives no sound; move it, or use a "
                "probe",
                observer.origin, to_text(observer.position), view.closeness > 1 ? "on" : "inside");
        }
        const auto [first_knot, knots] = knots_between(view.least_delay, view.most_delay);
        auto [first_ring, rings] = knots_between(ring_at(view.least_distance), ring_at(view.most_distance));
        rings = scene.is_flat() ? rings + spline_taps - 1 : 1;
        at(kernels::LISTENER_BIN_STRIDE) = 1;
        at(kernels::LISTENER_RING_STRIDE) = knots;
        at(kernels::LISTENER_ORIGIN) = records - first_knot - (scene.is_flat() ? first_ring * knots : 0);
        at(kernels::LISTENER_GRAIN) = std::ldexp(1.5, std::ilogb(0.2 * scene.numbers.pressure * view.gain));
        records += knots * rings;
        if (records > most_records || view.most_delay > 1e12) {
            throw InputError(
                "{}: the sound's way takes too many samples of {:.3g}; raise acoustics.interval, or have fewer or "
                "nearer observers",
                observer.origin, interval_);
        }
        layouts_.push_back({std::llround(first_knot) - 1 - count_of(sharpening) / 2,
                            static_cast<Index>(knots) + extra_bins, static_cast<Index>(first_ring) - 1,
                            static_cast<Index>(rings)});
    }
    air_.records = round_up(static_cast<Index>(records), BLOCK);

    // Enough items to fill the device, unless merging them would cost more than filling them.
    const double wanted_items = std::max(256, device.info().compute_units * (device.info().is_cpu ? 32 : 512));
    const double pairs = static_cast<double>(air_.panels) * air_.images * air_.listeners;
    chunks_ =
        static_cast<int>(std::max(1.0, std::min({std::ceil(wanted_items / std::max(air_.listeners, 1)),
                                                 pairs / (4.0 * air_.records + 1), most_records / (records + 1)})));
    air_.chunk = (air_.panels + chunks_ - 1) / chunks_;

    std::vector<double> centers;
    for (const Panel& panel : scene.panels) {
        const Vec3 center = flattened(scene, panel.center);
        centers.insert(centers.end(), {center.x, center.y, center.z});
    }
    listeners_ = {device, listeners};
    places_ = {device, places};
    panels_ = {device, centers};
    sources_ = {device, 4 * scene.panels.size()};
    totals_ = {device, static_cast<std::size_t>(air_.records) * spline_taps};
    taps_ = {device, totals_.size() * chunks_};
}

Ragged<double> DelayBins::sort(std::span<const PanelSource> sources) {
    {
        const auto values = sources_.overwrite();
        for (std::size_t i = 0; i < sources.size(); ++i) {
            values[4 * i] = weight_ * sources[i].mass / interval_;
            for (int axis = 0; axis < 3; ++axis) values[4 * i + 1 + axis] = weight_ * sources[i].force[axis];
        }
    }
    device_.launch(Kernel::delay_panels, {0, chunks_ * air_.listeners}, air_, listeners_, places_, panels_, sources_,
                   taps_);
    device_.launch(Kernel::merge_chunks, {0, count_of(totals_)}, chunks_, count_of(totals_), taps_, totals_);

    std::vector<double> smooth;
    {
        const auto totals = totals_.read();
        std::size_t tap = 0;
        for (const BinLayout& layout : layouts_) {
            for (Index ring = 0; ring < layout.rings; ++ring) {
                smooth.resize(smooth.size() + layout.bins);
                double* bins = &smooth[smooth.size() - layout.bins + sharpening.size() / 2];
                for (Index knot = 0; knot < layout.bins - extra_bins; ++knot) {
                    for (int j = 0; j < spline_taps; ++j) bins[knot + j] += totals[tap++];
                }
            }
        }
    }
    world_.agree();
    MPI_Reduce(world_.is_root() ? MPI_IN_PLACE : smooth.data(), smooth.data(), count_of(smooth), MPI_DOUBLE, MPI_SUM, 0,
               world_.handle());
    if (!world_.is_root()) return {};

    Ragged<double> sharp{{0}, std::vector<double>(smooth.size())};
    for (const BinLayout& layout : layouts_)
        sharp.starts.push_back(sharp.starts.back() + static_cast<std::size_t>(layout.rings) * layout.bins);
    smooth.insert(smooth.begin(), sharpening.size() / 2, 0.0);
    smooth.resize(smooth.size() + sharpening.size() / 2);
    for (std::size_t j = 0; j < sharpening.size(); ++j) {  // the rings' margins are empty, so they do not mix
        for (std::size_t bin = 0; bin < sharp.values.size(); ++bin)
            sharp.values[bin] += sharpening[j] * smooth[bin + j];
    }
    return sharp;
}

}  // namespace bora
