#include "solver/output/field_rows.hpp"

#include "solver/flow/datum.hpp"

namespace bora {
namespace {

// A row goes on with the eddy viscosity, the model's variables and the derived fields, where there are any.
enum Column { item_number, first_value, velocity, pressure = velocity + 3, more };

constexpr std::array derived_names{"vorticity", "q_criterion", "dilatation"};

int components_of(DerivedField field) { return field == DerivedField::vorticity ? 3 : 1; }

double* derive(DerivedField field, const kernels::scalar* gradient, double* to) {
    const auto slope = [&](int component, int axis) { return gradient[3 * (1 + component % 3) + axis % 3]; };
    double sum = 0;
    for (int i = 0; i < 3; ++i) {
        if (field == DerivedField::vorticity) *to++ = slope(i + 2, i + 1) - slope(i + 1, i + 2);
        if (field == DerivedField::dilatation) sum += slope(i, i);
        if (field == DerivedField::q_criterion)
            sum -= slope(i, i) * slope(i, i) / 2 + slope(i, i + 1) * slope(i + 1, i);
    }
    if (field != DerivedField::vorticity) *to++ = sum;
    return to;
}

// Rows as they came, and where each item's is. The first reader finds that out.
class ArrivedRows {
public:
    ArrivedRows(std::vector<double> values, std::size_t length, GlobalIndex first_item)
        : values_(std::move(values)), length_(length), first_item_(first_item) {}

    const double* operator[](Index item) {
        if (places_.empty()) {
            places_.resize(values_.size() / length_);
            for (Index row = 0; row < count_of(places_); ++row)
                places_[static_cast<GlobalIndex>(values_[row * length_]) - first_item_] = row;
        }
        return &values_[places_[item] * length_];
    }

private:
    std::vector<double> values_;
    std::size_t length_;
    GlobalIndex first_item_;
    std::vector<Index> places_;
};

}  // namespace

FieldRows::FieldRows(const Fields& flow, const Case& settings, std::span<const int> ranks)
    : flow_(flow), settings_(settings), length_(more + (flow.has_eddies ? 1 : 0) + flow.eddy_variables.size()) {
    for (const DerivedField field : settings.output.fields) length_ += components_of(field);
    std::vector<Index> counts(flow.domain.world().size());
    for (const int rank : ranks) ++counts[rank];
    Index end = 0;
    for (Index& count : counts) {
        end += std::exchange(count, end);
        rows_.starts.push_back(end * length_);
    }
    places_.reserve(ranks.size());
    for (const int rank : ranks) places_.push_back(counts[rank]++);
    rows_.values.resize(rows_.starts.back());
}

void FieldRows::fill(std::size_t row, GlobalIndex item, const HostRecords& records, std::size_t cell,
                     const Vec3* offset) {
    const kernels::scalar* state = &records.states[cell * kernels::STATE_RECORD];
    double* to = &rows_.values[places_[row] * length_];
    *to++ = static_cast<double>(item);
    to = offset != nullptr ? std::ranges::copy(records.extrapolated(cell, *offset), to).out
                           : std::transform(state, state + 5, records.datum.begin(), to, std::plus());
    if (flow_.has_eddies) *to++ = records.eddies[cell * kernels::EDDY_RECORD + flow_.eddy_viscosity_slot];
    to = std::copy_n(state + kernels::EDDY_SLOT, flow_.eddy_variables.size(), to);
    for (const DerivedField field : settings_.output.fields)
        to = derive(field, &records.gradients[cell * kernels::GRADIENT_RECORD], to);
}

std::vector<CellField> FieldRows::send(GlobalIndex first_item) && {
    const auto rows =
        std::make_shared<ArrivedRows>(flow_.domain.world().exchange(std::move(rows_)).values, length_, first_item);
    std::vector<CellField> fields;
    const auto add_stored = [&](const std::string& name, int components, int column) {
        fields.push_back({name, components, [rows, column](Index item, int k) { return (*rows)[item][column + k]; }});
    };
    const auto add_computed = [&](const char* name, auto of_row) {
        fields.push_back({name, 1, [rows, of_row](Index item, int) { return of_row((*rows)[item]); }});
    };
    const Medium medium = flow_.medium;
    add_computed("density", [=](const double* row) { return medium.density(row[first_value]); });
    add_stored("velocity", 3, velocity);
    add_stored("pressure", 1, pressure);
    add_computed("temperature", [=](const double* row) { return medium.temperature(row[first_value], row[pressure]); });
    if (medium.is_gas()) {
        add_computed("mach", [gamma = settings_.fluid.gamma](const double* row) {
            return norm({row[velocity], row[velocity + 1], row[velocity + 2]}) /
                   std::sqrt(gamma * row[pressure] / row[first_value]);
        });
    }
    int column = more;
    if (flow_.has_eddies) add_stored("eddy_viscosity", 1, column++);
    for (const std::string& name : flow_.eddy_variables) add_stored(name, 1, column++);
    for (const DerivedField field : settings_.output.fields) {
        add_stored(derived_names[static_cast<int>(field)], components_of(field), column);
        column += components_of(field);
    }
    return fields;
}

std::vector<CellField> volume_fields(const Fields& flow, const Case& settings) {
    flow.refresh();
    const Distribution& slices = flow.domain.mesh().cells;
    std::vector<int> ranks;
    std::vector<std::vector<Index>> slots(flow.parts.size());
    for (std::size_t i = 0; i < flow.parts.size(); ++i) {
        const std::vector<GlobalIndex>& numbers = flow.parts[i].subdomain.numbers;
        slots[i].reserve(numbers.size());
        ranks.reserve(ranks.size() + numbers.size());
        for (Index slot = 0; slot < count_of(numbers); ++slot) {
            if (numbers[slot] < 0) continue;
            slots[i].push_back(slot);
            ranks.push_back(slices.rank_of(numbers[slot]));
        }
    }
    FieldRows rows(flow, settings, ranks);
    std::size_t first_row = 0;
    for (std::size_t i = 0; i < flow.parts.size(); first_row += slots[i++].size()) {
        const Fields::Part& part = flow.parts[i];
        const HostRecords records{part.states.read(),
                                  part.gradients.read(0, rows.needs_gradients() ? part.gradients.size() : 0),
                                  part.eddies.read(0, flow.has_eddies ? part.eddies.size() : 0), values_of(flow.datum)};
#pragma omp parallel for
        for (std::size_t k = 0; k < slots[i].size(); ++k)
            rows.fill(first_row + k, part.subdomain.numbers[slots[i][k]], records, slots[i][k], nullptr);
    }
    return std::move(rows).send(slices.first());
}

}  // namespace bora
