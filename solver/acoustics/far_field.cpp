#include "solver/acoustics/far_field.hpp"

#include "solver/acoustics/sound_files.hpp"
#include "solver/output/histories.hpp"

namespace bora {

FarField::FarField(const Communicator& world, Device& device, const Scene& scene, const Listening& listening)
    : world_(world),
      listening_(listening),
      interval_(scene.numbers.interval),
      bins_(world, device, scene, listening.observers) {
    std::array<PreciseSum, 2> own;
    for (const Panel& panel : scene.panels) {
        own[0] += norm(panel.area);
        own[1] += norm(panel.area) * norm(panel.center);
    }
    const std::vector<double> surface = world.sum(own);
    for (std::size_t i = 0; world.is_root() && i < listening.observers.size(); ++i) {
        const BinLayout& layout = bins_.layouts()[i];
        const Vec3 place = listening.observers[i].position;
        signals_.emplace_back(scene, layout);
        identities_.push_back({place.x, place.y, place.z, interval_, surface[0], surface[1], scene.numbers.scale,
                               1.0 * count_of(scene.images), static_cast<double>(layout.first_bin), 1.0 * layout.bins,
                               1.0 * layout.rings});
    }
}

std::vector<std::string> FarField::open(const std::filesystem::path& folder, const Checkpoint* restart) {
    std::vector<double> saved;
    if (restart != nullptr && restart->tables.contains("observers"))
        saved = world_.gather_rows<double>(restart->tables.at("observers").values).values;
    if (!world_.is_root()) return {};
    std::vector<std::string> columns{"time"};
    for (const Observer& observer : listening_.observers) columns.push_back(observer.name + ".pressure");
    const std::optional<TablePosition> position = position_in(restart, "observers");
    if (position && position->rows > 0) last_time_ = position->last_key;
    const std::filesystem::path path = folder / "observers.csv";
    if (!position && exists(path))  // from before a part of the run that had no observers
        rename(path, first_unused_path(folder / "observers.before-restart-", ".csv"));
    std::vector warnings{table_.emplace(path, columns, position).warning()};
    if (const int afresh = count_of(signals_) - restore(saved); restart != nullptr && afresh > 0) {
        warnings.push_back(
            fmt::format("The signals of {} observers start anew, since they or the surface have changed", afresh));
    }
    return warnings;
}

// For each signal: its length, its identity and its state.
void FarField::save(Checkpoint& checkpoint) {
    std::vector<double>& saved = checkpoint.tables["observers"].values;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
        const std::vector<double> state = signals_[i].save();
        saved.push_back(static_cast<double>(identities_[i].size() + state.size()));
        saved.insert(saved.end(), identities_[i].begin(), identities_[i].end());
        saved.insert(saved.end(), state.begin(), state.end());
    }
    if (table_) note_position(checkpoint, "observers", table_->sync());
}

int FarField::restore(const std::vector<double>& saved) {
    std::map<std::vector<double>, std::span<const double>> states;
    const std::size_t length = identities_.front().size();
    for (std::span rest(saved); !rest.empty(); rest = rest.subspan(1 + static_cast<std::size_t>(rest[0]))) {
        const auto entry = rest.subspan(1, static_cast<std::size_t>(rest[0]));
        states[{entry.begin(), entry.first(length).end()}] = entry.subspan(length);
    }
    int restored = 0;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
        if (!states.contains(identities_[i])) continue;
        signals_[i].restore(states[identities_[i]]);
        ++restored;
    }
    return restored;
}

void FarField::add(double time, std::span<const PanelSource> sources) {
    const Ragged<double> bins = bins_.sort(sources);
    if (!world_.is_root()) return;
    for (std::size_t i = 0; i < signals_.size(); ++i) signals_[i].add(time, bins[i]);
    write_rows(std::ranges::min_element(signals_, {}, &ObserverSignal::end)->end());
}

void FarField::write_rows(double end) {
    std::vector<double> row(1 + signals_.size());
    while (true) {
        double sample = end;
        for (const ObserverSignal& signal : signals_) {
            if (signal.has_samples()) sample = std::min(sample, signal.first_sample());
        }
        if (sample == end) return;
        row[0] = sample * interval_;
        for (std::size_t i = 0; i < signals_.size(); ++i) {
            const bool is_covered = signals_[i].has_samples() && signals_[i].first_sample() == sample;
            row[1 + i] = is_covered ? signals_[i].take_sample() : std::numeric_limits<double>::quiet_NaN();
        }
        if (row[0] > last_time_) table_->append(row);  // an observer that a restart adds may hear sooner than the rest
    }
}

std::vector<SummaryEntry> FarField::write_results(const std::filesystem::path& folder) {
    if (!world_.is_root()) return {};
    write_rows(std::numeric_limits<double>::max());
    std::vector<Microphone> microphones;
    for (std::size_t i = 0; i < signals_.size(); ++i)
        microphones.push_back({listening_.observers[i], signals_[i].arrival_of(listening_.start)});
    return write_sound_files(folder, Heard::by_observers, microphones, listening_);
}

}  // namespace bora
