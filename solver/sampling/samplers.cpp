#include "solver/sampling/samplers.hpp"

#include "solver/output/histories.hpp"
#include "solver/output/metronome.hpp"
#include "solver/output/snapshot_series.hpp"
#include "solver/sampling/plane_cut.hpp"
#include "solver/sampling/point_sampler.hpp"

namespace bora {
namespace {

// Samples some points at a cadence, or else at the end.
class Sampler : public Monitor {
public:
    void place(const Fields& flow, const Progress& progress, const Checkpoint* /*saved*/) override {
        sampler_.emplace(flow, settings_, points_);
        metronome_.emplace(cadence_, now_ = progress);
    }

    void after_step(const Progress& progress) override {
        if (metronome_->is_due(now_ = progress)) write(sampler_->sample());
    }

    std::vector<SummaryEntry> write_results(const std::filesystem::path& /*folder*/) override {
        if (metronome_->is_silent()) write(sampler_->sample());
        return {};
    }

protected:
    Sampler(const Domain& domain, const Case& settings, Cadence cadence)
        : world_(domain.world()), settings_(settings), cadence_(cadence) {}

    virtual void write(std::vector<CellField> fields) = 0;

    Communicator world_;
    const Case& settings_;
    std::vector<CellHit> points_;  // that this rank writes
    Progress now_;
    std::optional<PointSampler> sampler_;

private:
    Cadence cadence_;
    std::optional<Metronome> metronome_;
};

class SliceSampler : public Sampler {
public:
    SliceSampler(const Domain& domain, const Case& settings, const PlaneSlice& slice)
        : Sampler(domain, settings, slice.cadence),
          name_("slice_" + slice.name),
          dimension_(domain.mesh().dimension - 1) {
        PlaneCut cut = cut_mesh(world_, domain.mesh(), slice);
        grid_ = std::move(cut.grid);
        points_ = std::move(cut.centers);
    }

    std::vector<std::string> open(const std::filesystem::path& folder, const Checkpoint* restart) override {
        series_.emplace(world_, folder, name_, restart != nullptr ? std::optional(now_.step) : std::nullopt);
        return {};
    }

    void after_step(const Progress& progress) override {
        series_->poll();
        Sampler::after_step(progress);
    }

    void save(Checkpoint& /*checkpoint*/) override {
        if (series_) series_->finish();
    }

    std::vector<SummaryEntry> write_results(const std::filesystem::path& folder) override {
        Sampler::write_results(folder);
        series_->finish();
        return {};
    }

private:
    void write(std::vector<CellField> fields) override {
        series_->write(now_.step, {grid_.points, grid_.cells, dimension_, now_.time, settings_.execution.is_single},
                       std::move(fields));
    }

    std::string name_;
    int dimension_;
    OwnedGrid grid_;
    std::optional<SnapshotSeries> series_;
};

// The root rank gets all the points, and writes a row for each.
class LineSampler : public Sampler {
public:
    LineSampler(const Domain& domain, const Case& settings, const SampleLine& line)
        : Sampler(domain, settings, line.cadence), name_("line_" + line.name) {
        std::vector<Vec3> places(line.points);
        for (Index i = 0; i < line.points; ++i) {
            for (int axis = 0; axis < 3; ++axis)
                places[i][axis] = std::lerp(line.from[axis], line.to[axis], i / (line.points - 1.0));
        }
        const std::vector<CellHit> hits = find_cells(world_, domain.rank_mesh(), places);
        if (std::ranges::none_of(hits, is_in_fluid))
            throw InputError("{}: none of the line's points is in the fluid", line.origin);
        for (std::size_t i = 0; i < hits.size() && world_.is_root(); ++i) {
            if (!is_in_fluid(hits[i])) continue;
            points_.push_back(hits[i]);
            places_.push_back(places[i]);
        }
    }

    std::vector<std::string> open(const std::filesystem::path& folder, const Checkpoint* restart) override {
        std::vector<std::string> columns{"time", "x", "y", "z"};
        for (const CellField& field : sampler_->sample()) {
            for (int k = 0; k < field.components; ++k)
                columns.push_back(field.components == 1 ? field.name : field.name + '_' + "xyz"[k]);
        }
        if (!world_.is_root()) return {};
        return {table_.emplace(folder / (name_ + ".csv"), columns, position_in(restart, name_)).warning()};
    }

    void save(Checkpoint& checkpoint) override {
        if (table_) note_position(checkpoint, name_, table_->sync());
    }

private:
    void write(std::vector<CellField> fields) override {
        std::vector<double> rows;
        for (Index i = 0; i < count_of(places_); ++i) {
            rows.insert(rows.end(), {now_.time, places_[i].x, places_[i].y, places_[i].z});
            for (const CellField& field : fields) {
                for (int k = 0; k < field.components; ++k) rows.push_back(field.value(i, k));
            }
        }
        if (!rows.empty()) table_->append(rows, places_.size());
    }

    std::string name_;
    std::vector<Vec3> places_;
    std::optional<CsvTable> table_;
};

}  // namespace

std::unique_ptr<Monitor> make_slice_sampler(const Domain& domain, const Case& settings, const PlaneSlice& slice) {
    return std::make_unique<SliceSampler>(domain, settings, slice);
}

std::unique_ptr<Monitor> make_line_sampler(const Domain& domain, const Case& settings, const SampleLine& line) {
    return std::make_unique<LineSampler>(domain, settings, line);
}

}  // namespace bora
