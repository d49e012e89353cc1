#include "solver/linear/vector_space.hpp"

#include <cmath>

#include "solver/exchange/reduce.hpp"

namespace bora {

Vector make_vector(std::span<Device* const> devices, std::span<const VectorSpace::Size> sizes, int record) {
    Vector vector;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        vector.emplace_back(*devices[i], static_cast<std::size_t>(sizes[i].rows + sizes[i].halo + 1) * record);
    }
    return vector;
}

VectorSpace::VectorSpace(const Communicator& world, std::vector<Device*> devices, std::vector<Size> sizes, int record)
    : world_(world), devices_(std::move(devices)), sizes_(std::move(sizes)), record_(record) {
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        sums_.emplace_back(*devices_[i], sizes_[i].rows * record, kernels::MOST_SUMS);
        weights_.emplace_back(*devices_[i], static_cast<std::size_t>(sizes_[i].rows + sizes_[i].halo + 1) * record);
    }
}

Vector VectorSpace::make_vector() const { return bora::make_vector(devices_, sizes_, record_); }

VectorSpace::Basis VectorSpace::make_basis(int size) const {
    Basis basis;
    for (std::size_t i = 0; i < devices_.size(); ++i)
        basis.emplace_back(*devices_[i], static_cast<std::size_t>(size) * sums_[i].count);
    return basis;
}

// launch(device's number, start) calls start(kernel, the arguments after those that all summing kernels share).
template <class Launch>
std::vector<double> VectorSpace::sum(int count, Launch launch) const {
    on_each_device(devices_, [&](std::size_t i) {
        const PartialSums& sums = sums_[i];
        launch(i, [&](Kernel kernel, const auto&... more) {
            devices_[i]->launch(kernel, sums.items, sums.run, sums.count, weights_[i], sums.array, more...);
        });
    });
    return reduce(world_, plain_sums(count), sums_);
}

void VectorSpace::clear(Vector& x) const {
    on_each_device(devices_, [&](std::size_t i) { devices_[i]->launch(Kernel::clear_values, values(i), x[i]); });
}

void VectorSpace::combine(double a, const Vector& x, double b, const Vector& y, double c, const Vector& z,
                          Vector& out) const {
    on_each_device(devices_, [&](std::size_t i) {
        devices_[i]->launch(Kernel::combine, values(i), a, x[i], b, y[i], c, z[i], out[i]);
    });
}

double VectorSpace::norm(const Vector& x) const { return std::sqrt(dot(x, x).with_itself); }

VectorSpace::Products VectorSpace::add_and_dot(const Vector& x, double b, const Vector& y, const Vector& out,
                                               const Vector& partner) const {
    const auto sums =
        sum(2, [&](std::size_t i, auto start) { start(Kernel::add_and_dot, x[i], b, y[i], out[i], partner[i]); });
    return {sums[0], sums[1]};
}

std::vector<double> VectorSpace::project(const Vector& x, const Basis& basis, int size) const {
    return sum(size, [&](std::size_t i, auto start) { start(Kernel::project, size, basis[i], x[i]); });
}

double VectorSpace::extend(Basis& basis, Vector& x, double own, std::span<const double> factors) const {
    kernels::Factors by_value{};
    std::ranges::copy(factors, by_value.at);
    return std::sqrt(sum(1, [&](std::size_t i, auto start) {
        const int has_room = factors.size() * sums_[i].count < basis[i].size() ? 1 : 0;
        start(Kernel::extend_basis, count_of(factors), basis[i], x[i], own, by_value, has_room);
    })[0]);
}

}  // namespace bora
