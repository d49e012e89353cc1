#include "solver/eddies/initial_turbulence.hpp"

#include "mesh_io/cell_boxes.hpp"
#include "solver/eddies/fourier_sum.hpp"
#include "solver/eddies/periods.hpp"
#include "solver/eddies/randomness.hpp"
#include "solver/eddies/von_karman.hpp"

namespace bora {
namespace {

constexpr double most_modes_a_cell = 8, most_modes_anyway = 1e7;

// Straight between the rows on logarithmic axes; k^4 below the first, and nothing above the last.
double energy_at(const InitialTurbulence& settings, double k) {
    const auto& table = settings.table;
    if (table.empty()) return von_karman(k, settings.length);
    const auto above = std::ranges::lower_bound(table, k * (1 - 1e-12), {}, &std::pair<double, double>::first);
    if (above == table.end()) return 0;
    const auto [k1, e1] = *above;
    if (above == table.begin()) return e1 * std::pow(k / k1, 4);
    const auto [k0, e0] = above[-1];
    const double share = std::min(1.0, std::log(k / k0) / std::log(k1 / k0));
    return e0 > 0 && e1 > 0 ? e0 * std::pow(e1 / e0, share) : std::lerp(e0, e1, share);
}

// The modes of the box around the mesh, after Rogallo (1981): those of a shell share its energy evenly, each with a
// random phase and direction.
class Modes {
public:
    Modes(const Domain& domain, const InitialTurbulence& settings)
        : seed_(settings.seed), dimension_(domain.mesh().dimension) {
        const int shells = lay_out(domain, settings);
        std::vector<PreciseSum> own_counts(shells + 1);
        const auto [x, y, z] = lattice_.reach;
        for (ModeNumbers n{domain.world().rank(), 0, 0}; n[0] <= x; n[0] += domain.world().size()) {
            for (n[1] = -y; n[1] <= y; ++n[1]) {
                for (n[2] = -z; n[2] <= z; ++n[2]) {
                    if (const std::size_t shell = shell_of(n); shell < own_counts.size()) own_counts[shell] += 1;
                }
            }
        }
        const std::vector<double> counts = domain.world().sum(own_counts);
        amplitudes_.resize(counts.size());
        double total = 0;
        for (int shell = 1; shell <= shells; ++shell) {
            const double energy = energy_at(settings, shell * shell_width_) * shell_width_;
            amplitudes_[shell] = std::sqrt(4 * energy / counts[shell]);
            total += energy;
        }
        if (!std::isnormal(total)) {
            throw InputError("{}: the spectrum has no energy between k = {:.4g} and {:.4g}, which the mesh holds",
                             settings.origin, shell_width_, shells * shell_width_);
        }
        const double scale = settings.table.empty() ? settings.rms * std::sqrt(dimension_ / (2 * total)) : 1;
        for (double& amplitude : amplitudes_) amplitude *= scale;
    }

    // The velocity, or else the vector potential whose curl it is.
    [[nodiscard]] std::vector<double> component(int axis, bool of_potential, std::span<const Vec3> points) const {
        const auto coefficient = [&](ModeNumbers n) -> std::complex<double> {
            const std::size_t shell = shell_of(n);
            if (shell == 0 || shell >= amplitudes_.size()) return {};
            const Vec3 k = wave_vector(n);
            Randomness random{seed_, n[0], n[1], n[2]};
            const Vec3 direction = random.across(unit(k), dimension_);
            const auto wave = std::polar(amplitudes_[shell], full_turn * random.uniform());
            return wave * (of_potential ? std::complex(0.0, cross(k, direction)[axis] / dot(k, k)) : direction[axis]);
        };
        return sum_modes(lattice_, coefficient, points);
    }

    [[nodiscard]] double shortest_wave() const { return full_turn / (shell_width_ * count_of(amplitudes_)); }

private:
    // Returns the number of shells.
    int lay_out(const Domain& domain, const InitialTurbulence& settings) {
        const CellBoxes boxes = measure_cell_boxes(domain.world(), domain.mesh());
        const auto cells = static_cast<double>(domain.mesh().cells.total());
        Vec3& sides = lattice_.periods = periods_along_axes(domain.mesh(), settings.origin);
        double volume = 1;
        for (int axis = 0; axis < dimension_; ++axis) {
            if (sides[axis] == 0) sides[axis] = boxes.upper[axis] - boxes.lower[axis];
            volume *= sides[axis];
        }
        shell_width_ = full_turn / std::max({sides.x, sides.y, sides.z});
        const double spacing =
            std::max({boxes.spacing.x, boxes.spacing.y, boxes.spacing.z, std::pow(volume / cells, 1.0 / dimension_)});
        const double nyquist = full_turn / (2 * spacing);
        const double shells =
            std::floor(settings.largest_wavenumber.value_or(nyquist - shell_width_ / 2) / shell_width_ + 1e-6);
        if (shells < 1) {
            throw InputError("{}: no wave fits between the box's k = {:.4g} and the largest, {:.4g}", settings.origin,
                             shell_width_, settings.largest_wavenumber.value_or(nyquist));
        }
        if (dimension_ == 2) sides.z = 1;
        double modes = 1;
        for (int axis = 0; axis < dimension_; ++axis) {
            const double reach = std::floor((shells + 0.5) * shell_width_ * sides[axis] / full_turn);
            modes *= 2 * reach + 1;
            if (modes > std::max(most_modes_a_cell * cells, most_modes_anyway)) {
                throw InputError("{}: largest_wavenumber is far beyond the {:.4g} that the cells resolve",
                                 settings.origin, nyquist);
            }
            lattice_.reach[axis] = static_cast<int>(reach);
        }
        return static_cast<int>(shells);
    }

    [[nodiscard]] Vec3 wave_vector(ModeNumbers n) const {
        return full_turn * Vec3{n[0] / lattice_.periods.x, n[1] / lattice_.periods.y, n[2] / lattice_.periods.z};
    }

    // Of two opposite modes, one is enough: the other counts as in shell 0.
    [[nodiscard]] std::size_t shell_of(ModeNumbers n) const {
        return n > ModeNumbers{} ? std::llround(norm(wave_vector(n)) / shell_width_) : 0;
    }

    GlobalIndex seed_;
    int dimension_;
    ModeLattice lattice_{};
    double shell_width_ = 0;
    std::vector<double> amplitudes_;
};

// Takes the curl of the envelope times the potential, which stays free of divergence.
void apply_envelope(const Modes& modes, const Formula& envelope, int dimension, const std::vector<Vec3>& points,
                    std::vector<Vec3>& velocities) {
    const double step = 1e-5 * modes.shortest_wave();
    std::vector<Vec3> slopes(points.size());
    std::vector<Vec3> potentials(points.size());
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<double> potential = modes.component(axis, true, points);
        for (std::size_t i = 0; i < points.size(); ++i) potentials[i][axis] = potential[i];
        if (axis == dimension) break;
        for (const double side : {-1, 1}) {
            std::vector<Vec3> moved = points;
            for (Vec3& point : moved) point[axis] += side * step;
            const std::vector<double> values = envelope.evaluate(moved, 0);
            for (std::size_t i = 0; i < points.size(); ++i) slopes[i][axis] += side * values[i] / (2 * step);
        }
    }
    const std::vector<double> values = envelope.evaluate(points, 0);
    for (std::size_t i = 0; i < points.size(); ++i)
        velocities[i] = values[i] * velocities[i] + cross(slopes[i], potentials[i]);
}

}  // namespace

std::vector<std::vector<Vec3>> initial_turbulence(const Domain& domain, const InitialTurbulence& settings) {
    const int dimension = domain.mesh().dimension;
    const Modes modes(domain, settings);
    std::vector<Vec3> points;
    for (const Subdomain& subdomain : domain.subdomains())
        points.insert(points.end(), subdomain.centers.begin(), subdomain.centers.end());
    std::vector<Vec3> velocities(points.size());
    for (int axis = 0; axis < dimension; ++axis) {
        const std::vector<double> values = modes.component(axis, false, points);
        for (std::size_t i = 0; i < points.size(); ++i) velocities[i][axis] = values[i];
    }
    if (settings.envelope) apply_envelope(modes, *settings.envelope, dimension, points, velocities);

    std::vector<std::vector<Vec3>> by_subdomain;
    for (auto first = velocities.begin(); const Subdomain& subdomain : domain.subdomains()) {
        by_subdomain.emplace_back(first, first + count_of(subdomain.centers));
        first += count_of(subdomain.centers);
    }
    return by_subdomain;
}

}  // namespace bora
