#pragma once

#include <optional>

#include "solver/poisson/row_places.hpp"

namespace bora {

// A sparse matrix on the devices of all ranks, in sliced ELLPACK and single precision, with its own halo update.
class ScalarMatrix {
public:
    // A Laplacian keeps its rows' sums in place of its diagonal, so that rounding leaves its null space alone.
    enum class Form { general, laplacian };

    // Collective.
    ScalarMatrix(const Crew& crew, const SparseRows& matrix, const RowPlaces& rows, RowPlaces& columns, Form form);

    // Collective. Updates the halo of x, and runs a kernel that starts with SCALAR_MATRIX on all rows:
    // launch(number, start) calls start(kernel, its further arguments).
    template <class Launch>
    void sweep(const Vector& x, Launch launch) {
        const auto on = [&](IndexRange Part::*rows) {
            return [&, rows](std::size_t i, Device& device) {
                const Part& part = parts_[i];
                launch(i, [&](Kernel kernel, const auto&... more) {
                    device.launch(kernel, part.*rows, part.starts, part.columns, part.values, part.row_sums, x[i],
                                  more...);
                });
            };
        };
        if (exchange_) {
            crew_.overlap(*exchange_, x, on(&Part::inner), on(&Part::interface));
        } else {
            crew_.each(on(&Part::inner));
        }
    }

    // y <- A x, for a Laplacian.
    void apply(const Vector& x, const Vector& y) {
        sweep(x, [&](std::size_t i, auto start) { start(Kernel::scalar_product, y[i]); });
    }

private:
    struct Part {
        IndexRange inner, interface;
        DeviceArray<int> starts, columns;
        DeviceArray<float> values, row_sums;
    };

    const Crew& crew_;
    std::vector<Part> parts_;
    std::optional<HaloExchange> exchange_;
};

}  // namespace bora
