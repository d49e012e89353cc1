#include "opencl/device/partial_sums.hpp"
#include "solver/bench/measures.hpp"
#include "solver/linear/block_matrix.hpp"

namespace bora {
namespace {

using kernels::BLOCK;
using Array = DeviceArray<kernels::scalar>;

// Zeros would run faster than real data on some devices.
template <class T>
DeviceArray<T> varied(Device& device, std::size_t size) {
    DeviceArray<T> array(device, size);
    for (unsigned i = 0; T & value : array.overwrite()) value = static_cast<T>(i++ * 2654435761U) * T(1e-10);
    return array;
}

// Each cell of a periodic cube in its natural order, and its six neighbours.
struct CubePattern {
    Index rows;
    DeviceArray<int> starts, columns;

    CubePattern(Device& device, double wanted_rows, bool has_diagonal)
        : rows(round_up(static_cast<Index>(wanted_rows), BLOCK)) {
        const auto side = static_cast<Index>(std::cbrt(rows));
        std::vector steps{-side * side, -side, -1, 1, side, side * side};
        if (has_diagonal) steps.insert(steps.begin(), 0);
        std::vector<int> firsts{0}, all;
        for (Index first = 0; first < rows; first += BLOCK) {
            for (const Index step : steps) {
                for (Index row = first; row < first + BLOCK; ++row) all.push_back((row + step + rows) % rows);
            }
            firsts.push_back(count_of(all));
        }
        starts = {device, firsts};
        columns = {device, all};
    }
};

KernelSpeed time_block_product(Device& device, double wanted_rows) {
    constexpr kernels::BlockShape shape{5, 0};
    const CubePattern cube(device, wanted_rows, true);
    const auto entries = varied<float>(device, cube.columns.size() * block_length(shape));
    const Array x = varied<double>(device, static_cast<std::size_t>(cube.rows) * record_length(shape)),
                y(device, x.size());
    const double seconds = best_seconds(device, [&] {
        device.launch(Kernel::block_product, {0, cube.rows}, shape, cube.starts, cube.columns, entries, x, y);
    });
    const auto record = static_cast<double>(record_length(shape) * device.info().scalar_bytes());
    return {"block SpMV", seconds / cube.rows, 7 * 4 * (block_length(shape) + 1) + record, record,
            14 * block_length(shape)};
}

KernelSpeed time_scalar_product(Device& device, double wanted_rows) {
    const CubePattern cube(device, wanted_rows, false);
    const auto entries = varied<float>(device, cube.columns.size()), sums = varied<float>(device, cube.rows);
    const Array x = varied<double>(device, cube.rows), y(device, x.size());
    const double seconds = best_seconds(device, [&] {
        device.launch(Kernel::scalar_product, {0, cube.rows}, cube.starts, cube.columns, entries, sums, x, y);
    });
    const auto scalar = static_cast<double>(device.info().scalar_bytes());
    return {"scalar SpMV", seconds / cube.rows, 6 * 8 + 4 + scalar, scalar, 19};
}

// As the Krylov solvers use them: three vectors in place, and an inner product with weights.
std::array<KernelSpeed, 2> time_vectors(Device& device, double wanted_values) {
    const Index count = round_up(static_cast<Index>(wanted_values), BLOCK);
    const Array x = varied<double>(device, count), y = varied<double>(device, count), z = varied<double>(device, count);
    const auto weights = varied<float>(device, count);
    const PartialSums sums(device, count, kernels::MOST_SUMS);
    const double axpy = best_seconds(device, [&] {
        device.launch(Kernel::combine, {0, count}, 0.5, x, 0.3, y, 0.2, z, z);
    });
    const double dot = best_seconds(device, [&] {
        device.launch(Kernel::add_and_dot, sums.items, sums.run, count, weights, sums.array, x, 0.0, x, x, y);
    });
    const auto scalar = static_cast<double>(device.info().scalar_bytes());
    return {{{"axpy", axpy / count, 3 * scalar, scalar, 5}, {"dot", dot / count, 2 * scalar + 4, 0, 6}}};
}

}  // namespace

void time_algebra(const DeviceChoice& choice, bool is_single, double rows, DeviceMeasures& measures) {
    Timeline timeline;
    const auto open = [&](kernels::Model model) {
        return std::move(open_devices({choice}, {model, is_single}, timeline)[0]);
    };
    const auto largest = static_cast<double>(measures.device.largest_buffer);
    measures.kernels.push_back(time_block_product(*open({.order = 1, .dense = 5}), std::min(rows, largest / 1000)));
    const auto device = open({.incompressible = 1, .order = 1});
    measures.kernels.push_back(time_scalar_product(*device, std::min(8 * rows, largest / 32)));
    std::ranges::copy(time_vectors(*device, std::min(16 * rows, largest / 16)), std::back_inserter(measures.kernels));
}

}  // namespace bora
