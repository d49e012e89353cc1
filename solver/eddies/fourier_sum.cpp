// The non-uniform FFT with a Kaiser-Bessel window (Keiner, Kunis and Potts 2009): transform onto a grid twice as fine
// as the modes need, and interpolate from it.
#include "solver/eddies/fourier_sum.hpp"

#include <algorithm>
#include <kissfft/kissfft.hh>
#include <numbers>

#include "support/index.hpp"

namespace bora {
namespace {

using Complex = std::complex<double>;
using std::numbers::pi;

constexpr int half_stencil = 3, stencil_width = 2 * half_stencil;
constexpr double sharpness = 1.5 * pi;
constexpr int table_steps = 1024;

using Weights = std::array<double, stencil_width>;

// For points at even steps between two nodes.
std::vector<Weights> tabulate_window() {
    std::vector<Weights> table(table_steps + 2);
    for (int step = 0; step < count_of(table); ++step) {
        for (int node = 0; node < stencil_width; ++node) {
            const double distance = static_cast<double>(step) / table_steps + half_stencil - 1 - node;
            const double root = std::sqrt(std::max(half_stencil * half_stencil - distance * distance, 1e-30));
            table[step][node] = std::sinh(sharpness * root) / (pi * root);
        }
    }
    return table;
}

int fast_size(int least) {
    for (int size = least;; ++size) {
        int rest = size;
        for (const int prime : {2, 3, 5}) {
            while (rest % prime == 0) rest /= prime;
        }
        if (rest == 1) return size;
    }
}

// The grid along one axis, of which only the nodes near the points are kept.
struct GridAxis {
    int reach, size;
    double nodes_a_length;
    GlobalIndex first = 0;
    std::size_t kept = stencil_width;
    std::vector<double> gains;  // undo the window's smoothing

    GridAxis(const ModeLattice& lattice, int axis, std::span<const Vec3> points)
        : reach(lattice.reach[axis]), size(fast_size(4 * reach + 2)), nodes_a_length(size / lattice.periods[axis]) {
        const auto [lowest, highest] = std::ranges::minmax(points, {}, [&](Vec3 point) { return point[axis]; });
        first = std::llround(std::floor(lowest[axis] * nodes_a_length)) - half_stencil + 1;
        kept = std::llround(std::floor(highest[axis] * nodes_a_length)) + half_stencil + 1 - first;
        for (int n = 0; n <= reach; ++n) {
            const double angle = 2 * pi * n / size;
            gains.push_back(1 / std::cyl_bessel_i(0, half_stencil * std::sqrt(sharpness * sharpness - angle * angle)));
        }
    }

    // The first node that a point draws on.
    std::size_t place(double coordinate, const std::vector<Weights>& table, Weights& weights) const {
        const double node = std::floor(coordinate * nodes_a_length);
        const double position = (coordinate * nodes_a_length - node) * table_steps;
        const auto step = static_cast<int>(position);
        for (int i = 0; i < stencil_width; ++i)
            weights[i] = table[step][i] + (position - step) * (table[step + 1][i] - table[step][i]);
        return static_cast<GlobalIndex>(node) - half_stencil + 1 - first;
    }
};

// One thread's transforms along an axis.
class LineTransform {
public:
    explicit LineTransform(const GridAxis& axis)
        : axis_(axis), fft_(axis.size, true), modes_(axis.size), values_(axis.size) {}

    // Calls put(kept node, value) for the modes mode(n) from `lowest` up.
    template <class Mode, class Put>
    void operator()(int lowest, Mode mode, Put put) {
        for (int n = lowest; n <= axis_.reach; ++n)
            modes_[n < 0 ? n + axis_.size : n] = axis_.gains[std::abs(n)] * mode(n);
        fft_.transform(modes_.data(), values_.data());
        GlobalIndex node = (axis_.first % axis_.size + axis_.size) % axis_.size;
        for (std::size_t i = 0; i < axis_.kept; ++i, node = node + 1 == axis_.size ? 0 : node + 1)
            put(i, values_[node]);
    }

private:
    const GridAxis& axis_;
    kissfft<double> fft_;
    std::vector<Complex> modes_, values_;
};

// With x running fastest, then y.
std::vector<float> transform(const GridAxis& x, const GridAxis& y, const GridAxis& z,
                             const std::function<Complex(ModeNumbers)>& coefficient) {
    const std::size_t lines = y.kept * z.kept;
    std::vector<std::complex<float>> planes((x.reach + 1) * lines);
    std::vector<float> grid(x.kept * lines);
#pragma omp parallel
    {
        LineTransform along_x(x), along_y(y), along_z(z);  // NOLINT(readability-isolate-declaration)
        std::vector<Complex> plane((2 * y.reach + 1) * z.kept);
#pragma omp for schedule(dynamic)
        for (int nx = 0; nx <= x.reach; ++nx) {
            for (int ny = -y.reach; ny <= y.reach; ++ny) {
                along_z(
                    -z.reach,
                    [&](int nz) {
                        return coefficient({nx, ny, nz});
                    },
                    [&](std::size_t k, Complex value) { plane[(ny + y.reach) * z.kept + k] = value; });
            }
            for (std::size_t k = 0; k < z.kept; ++k) {
                along_y(
                    -y.reach, [&](int ny) { return plane[(ny + y.reach) * z.kept + k]; },
                    [&](std::size_t j, Complex value) { planes[nx * lines + k * y.kept + j] = value; });
            }
        }
#pragma omp for
        for (std::size_t line = 0; line < lines; ++line) {
            along_x(
                0, [&](int nx) { return Complex(planes[nx * lines + line]); },
                [&](std::size_t i, Complex value) { grid[line * x.kept + i] = static_cast<float>(value.real()); });
        }
    }
    return grid;
}

}  // namespace

std::vector<double> sum_modes(const ModeLattice& lattice, const std::function<Complex(ModeNumbers)>& coefficient,
                              std::span<const Vec3> points) {
    if (points.empty()) return {};
    const std::array axes{GridAxis(lattice, 0, points), GridAxis(lattice, 1, points), GridAxis(lattice, 2, points)};
    const std::vector<float> grid = transform(axes[0], axes[1], axes[2], coefficient);
    const std::vector<Weights> table = tabulate_window();
    std::vector<double> values(points.size());
#pragma omp parallel for
    for (std::size_t point = 0; point < points.size(); ++point) {
        std::array<Weights, 3> weights{};
        std::array<std::size_t, 3> corner{};
        for (int axis = 0; axis < 3; ++axis) corner[axis] = axes[axis].place(points[point][axis], table, weights[axis]);
        Weights sums{};
        for (int k = 0; k < stencil_width; ++k) {
            for (int j = 0; j < stencil_width; ++j) {
                const float* row = &grid[((corner[2] + k) * axes[1].kept + corner[1] + j) * axes[0].kept + corner[0]];
                for (int i = 0; i < stencil_width; ++i) sums[i] += weights[2][k] * weights[1][j] * row[i];
            }
        }
        for (int i = 0; i < stencil_width; ++i) values[point] += weights[0][i] * sums[i];
    }
    return values;
}

}  // namespace bora
