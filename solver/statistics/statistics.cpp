#include "solver/statistics/statistics.hpp"

#include "opencl/kernels/statistics/layout.h"
#include "solver/output/surface_files.hpp"
#include "solver/statistics/mean_loads.hpp"
#include "solver/statistics/profile.hpp"

namespace bora {
namespace {

using kernels::STATISTIC_COUNT;

// Each step's end stands for the part of that step after the start.
class Statistics : public Monitor {
public:
    explicit Statistics(const Case& settings) : settings_(settings), asked_start_(settings.statistics->start) {}

    void place(const Fields& flow, const Progress& progress, const Checkpoint* saved) override {
        flow_ = &flow;
        time_ = progress.time;
        const bool was_gathering = saved != nullptr && saved->arrays.contains("statistics");
        const bool goes_on = was_gathering && saved->reals.at("statistics_asked_start") == asked_start_;
        start_ = goes_on ? saved->reals.at("statistics_start") : std::max(asked_start_, time_);
        if (!goes_on && (was_gathering || start_ > asked_start_)) {
            warning_ = fmt::format("Statistics start at time {:.6g}: the checkpoint has {}", start_,
                                   was_gathering ? "them from another statistics.start" : "none");
        }
        cells_.clear();
        carries_.clear();
        for (const Subdomain& subdomain : flow.domain.subdomains()) {
            cells_.emplace_back(subdomain.device, subdomain.numbers.size() * STATISTIC_COUNT);
            carries_.emplace_back(subdomain.device, flow.domain.is_single() ? cells_.back().size() : 0);
        }
        loads_.emplace(flow, goes_on ? &saved->tables.at("mean_loads") : nullptr);
        if (goes_on) restore(saved->array("statistics", STATISTIC_COUNT));
    }

    std::vector<std::string> open(const std::filesystem::path& /*folder*/, const Checkpoint* /*restart*/) override {
        return {warning_};
    }

    void after_step(const Progress& progress) override {
        const double from = std::max(std::exchange(time_, progress.time), start_);
        if (!(time_ > from)) return;
        flow_->refresh(false);
        const double share = (time_ - from) / duration();
        on_each_device(flow_->domain.devices(), [&](std::size_t i) {
            const Fields::Part& part = flow_->parts[i];
            part.subdomain.device.launch(Kernel::average_cells, part.subdomain.cells.own(), flow_->datum, share,
                                         flow_->medium.gas_constant, flow_->medium.fixed_density,
                                         flow_->has_eddies ? flow_->eddy_viscosity_slot : -1, part.states, part.eddies,
                                         cells_[i], carries_[i]);
            loads_->add_sample(i, share);
        });
    }

    void save(Checkpoint& checkpoint) override {
        if (duration() == 0) return;
        checkpoint.reals["statistics_asked_start"] = asked_start_;
        checkpoint.reals["statistics_start"] = start_;
        checkpoint.arrays["statistics"] = {STATISTIC_COUNT, collect()};
        checkpoint.tables["mean_loads"] = loads_->rows();
    }

    std::vector<CellField> volume_fields() override {
        if (duration() == 0) return {};
        const auto rows = std::make_shared<const std::vector<double>>(collect());
        const auto from = [rows](int first) {
            return [rows, first](std::size_t cell, int k) { return (*rows)[cell * STATISTIC_COUNT + first + k]; };
        };
        const auto root_of = [&](int moment) {
            return [value = from(moment)](Index cell, int) { return std::sqrt(value(cell, 0)); };
        };
        std::vector<CellField> fields{{"mean_density", 1, from(kernels::MEAN_DENSITY)},
                                      {"mean_velocity", 3, from(kernels::MEAN_VELOCITY)},
                                      {"mean_pressure", 1, from(kernels::MEAN_PRESSURE)},
                                      {"mean_temperature", 1, from(kernels::MEAN_TEMPERATURE)},
                                      {"reynolds_stress", 6, from(kernels::MOMENT_STRESSES)},
                                      {"rms_pressure", 1, root_of(kernels::MOMENT_PRESSURE)},
                                      {"rms_temperature", 1, root_of(kernels::MOMENT_TEMPERATURE)}};
        if (flow_->has_eddies) fields.push_back({"mean_eddy_viscosity", 1, from(kernels::MEAN_EDDY_VISCOSITY)});
        return fields;
    }

    std::vector<CellField> surface_fields() override {
        if (duration() == 0) return {};
        std::vector<CellField> fields = load_fields(surface_loads(loads_->means(), settings_), settings_);
        std::erase_if(fields, [](const CellField& field) { return field.name == "boundary"; });
        for (CellField& field : fields) field.name.insert(0, "mean_");
        const SurfaceLoads variances = surface_loads(loads_->variances(), settings_);
        fields.push_back({"rms_pressure", 1, [=](Index i, int) { return std::sqrt((*variances)[i].pressure); }});
        return fields;
    }

    std::vector<SummaryEntry> write_results(const std::filesystem::path& folder) override {
        std::vector<SummaryEntry> entries{{{"statistics", "start"}, start_}, {{"statistics", "duration"}, duration()}};
        if (duration() == 0) return entries;
        if (!settings_.statistics->homogeneous_axes.empty())
            write_profile(folder / "profile.csv", *flow_, *settings_.statistics, collect());
        const Fields means = loads_->means();
        if (const auto c = force_coefficients(means, settings_)) {
            for (const auto& [name, value] : {std::pair("cl", c->cl), {"cd", c->cd}, {"cm", c->cm}})
                entries.push_back({{"statistics", "coefficients", name}, value});
        }
        const std::vector<Index> boundaries = bounding_boundaries(settings_);
        const std::vector<BoundaryLoad> loads = total_loads(means, settings_, boundaries);
        const Mesh& mesh = flow_->domain.mesh();
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const auto add = [&](const std::string& name, double value) {
                entries.push_back({{"statistics", "boundaries", mesh.boundaries[boundaries[i]].name, name}, value});
            };
            for (int axis = 0; axis < mesh.dimension; ++axis)
                add(std::string("force_") + "xyz"[axis], loads[i].force()[axis]);
            add("shear_stress", norm(loads[i].viscous_force) / loads[i].area);
            add("mass_flow", loads[i].mass_flow);
            add("heat_flow", loads[i].heat_flow);
        }
        return entries;
    }

private:
    [[nodiscard]] double duration() const { return std::max(time_ - start_, 0.0); }

    [[nodiscard]] double level_of(int column) const {
        return column == kernels::MEAN_PRESSURE ? flow_->datum.pressure : 0;
    }

    [[nodiscard]] std::vector<double> collect() const {
        std::vector<Mapped<const kernels::scalar>> values;
        for (const Fields::Array& array : cells_) values.push_back(array.read());
        return flow_->domain.collect(STATISTIC_COUNT, [&](std::size_t part, Index slot, int column) {
            return level_of(column) + values[part][packed_position(slot, STATISTIC_COUNT, column)];
        });
    }

    void restore(const std::vector<double>& rows) {
        std::vector<Mapped<kernels::scalar>> values;
        for (Fields::Array& array : cells_) std::ranges::fill(values.emplace_back(array.overwrite()), 0);
        flow_->domain.distribute(rows, STATISTIC_COUNT, [&](std::size_t part, Index slot, int column, double value) {
            values[part][packed_position(slot, STATISTIC_COUNT, column)] = value - level_of(column);
        });
    }

    const Case& settings_;
    double asked_start_;
    double start_ = 0, time_ = 0;
    const Fields* flow_ = nullptr;
    std::vector<Fields::Array> cells_, carries_;
    std::optional<MeanLoads> loads_;
    std::string warning_;
};

}  // namespace

std::unique_ptr<Monitor> make_statistics(const Case& settings) { return std::make_unique<Statistics>(settings); }

}  // namespace bora
