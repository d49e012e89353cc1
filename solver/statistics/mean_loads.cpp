#include "solver/statistics/mean_loads.hpp"

#include <cstring>

namespace bora {
namespace {

using kernels::LOAD_COUNT;

struct Row {
    double cell, face;
    std::array<double, LOAD_COUNT> means, variances;

    [[nodiscard]] auto key() const { return std::pair(cell, face); }
};

constexpr int row_length = sizeof(Row) / sizeof(double);

int slice_of(const Domain& domain, const Row& row) { return domain.mesh().cells.rank_of(std::llround(row.cell)); }

std::vector<Row> sort_into_slices(const Domain& domain, std::vector<Row> rows) {
    rows = domain.world().send_each(std::move(rows), [&](const Row& row) { return slice_of(domain, row); });
    std::ranges::sort(rows, {}, &Row::key);
    return rows;
}

// Calls visit(position, key) for each of the subdomain's boundary faces but the padding.
template <class Visit>
void for_each_face(const Subdomain& subdomain, Visit visit) {
    for (Index i = 0; i < count_of(subdomain.boundary_faces); ++i) {
        const Subdomain::BoundaryFace& face = subdomain.boundary_faces[i];
        if (face.cell >= 0) visit(i, Row{static_cast<double>(face.cell), static_cast<double>(face.face)});
    }
}

}  // namespace

MeanLoads::MeanLoads(const Fields& flow, const CellArray* saved) : flow_(flow) {
    for (const Fields::Part& part : flow.parts) {
        means_.emplace_back(part.subdomain.device, part.loads.size());
        variances_.emplace_back(part.subdomain.device, part.loads.size());
        carries_.emplace_back(part.subdomain.device, 2 * part.loads.size());
    }
    if (saved != nullptr) restore(*saved);
}

void MeanLoads::add_sample(std::size_t part, double share) {
    const Fields::Part& from = flow_.parts[part];
    from.subdomain.device.launch(Kernel::average_values, {0, count_of(from.loads)}, share, from.loads, means_[part],
                                 variances_[part], count_of(from.loads), carries_[part]);
}

CellArray MeanLoads::rows() const {
    std::vector<Row> rows;
    for (std::size_t part = 0; part < means_.size(); ++part) {
        const auto means = means_[part].read();
        const auto variances = variances_[part].read();
        for_each_face(flow_.parts[part].subdomain, [&](Index i, Row row) {
            for (int k = 0; k < LOAD_COUNT; ++k) {
                row.means[k] = means[packed_position(i, LOAD_COUNT, k)];
                row.variances[k] = variances[packed_position(i, LOAD_COUNT, k)];
            }
            row.means[kernels::LOAD_PRESSURE] += flow_.datum.pressure;
            rows.push_back(row);
        });
    }
    rows = sort_into_slices(flow_.domain, std::move(rows));
    CellArray table{row_length, std::vector<double>(rows.size() * row_length)};
    if (!rows.empty()) std::memcpy(table.values.data(), rows.data(), rows.size() * sizeof(Row));
    return table;
}

void MeanLoads::restore(const CellArray& saved) {
    if (saved.columns != row_length) throw InputError("the checkpoint's statistics come from another version of Bora");
    std::vector<Row> held(saved.values.size() / row_length);
    if (!held.empty()) std::memcpy(held.data(), saved.values.data(), held.size() * sizeof(Row));
    held = sort_into_slices(flow_.domain, std::move(held));

    std::vector<Row> wanted;
    for (const Fields::Part& part : flow_.parts)
        for_each_face(part.subdomain, [&](Index, const Row& row) { wanted.push_back(row); });
    const std::vector<Row> found = flow_.domain.world().ask<Row>(
        wanted, [&](const Row& row) { return slice_of(flow_.domain, row); },
        [&](const Row& row) {
            const auto match = std::ranges::lower_bound(held, row.key(), {}, &Row::key);
            if (match == held.end() || match->key() != row.key())
                throw InputError("the checkpoint's statistics are of a run with other periodic boundaries");
            return *match;
        });

    auto row = found.begin();
    for (std::size_t part = 0; part < means_.size(); ++part) {
        const auto means = means_[part].overwrite();
        const auto variances = variances_[part].overwrite();
        std::ranges::fill(means, 0);
        std::ranges::fill(variances, 0);
        for_each_face(flow_.parts[part].subdomain, [&](Index i, const Row&) {
            for (int k = 0; k < LOAD_COUNT; ++k) {
                means[packed_position(i, LOAD_COUNT, k)] = row->means[k];
                variances[packed_position(i, LOAD_COUNT, k)] = row->variances[k];
            }
            means[packed_position(i, LOAD_COUNT, kernels::LOAD_PRESSURE)] -= flow_.datum.pressure;
            ++row;
        });
    }
}

Fields MeanLoads::with_loads(const std::vector<Fields::Array>& loads) const {
    Fields view = flow_;
    if (&loads == &variances_) view.datum = {};
    view.parts.clear();
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const Fields::Part& part = flow_.parts[i];
        view.parts.push_back({part.subdomain, part.states, part.gradients, part.eddies, loads[i]});
    }
    return view;
}

}  // namespace bora
