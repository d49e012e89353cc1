#include "solver/output/snapshot_series.hpp"

#include <charconv>
#include <fstream>

namespace bora {
namespace {

constexpr std::string_view index_end = "  </Collection>\n</VTKFile>\n";

// The number that follows the marker.
template <class Number>
std::optional<Number> number_after(std::string_view line, std::string_view marker) {
    const std::size_t place = line.find(marker);
    if (place == std::string_view::npos) return {};
    line.remove_prefix(place + marker.size());
    Number number{};
    if (std::from_chars(line.data(), line.data() + line.size(), number).ec != std::errc()) return {};
    return number;
}

}  // namespace

SnapshotSeries::SnapshotSeries(const Communicator& world, std::filesystem::path folder, std::string name,
                               std::optional<std::int64_t> restart_step)
    : world_(world), folder_(std::move(folder)), name_(std::move(name)) {
    if (restart_step && world_.is_root()) {
        read_index();
        if (std::erase_if(time_of_step_, [&](const auto& entry) { return entry.first > *restart_step; }) > 0) {
            write_index();
        }
    }
    world_.agree();
}

std::string SnapshotSeries::write(std::int64_t step, const VtuGrid& grid, std::vector<CellField> fields) {
    finish();
    step_ = step;
    time_ = grid.time;
    auto write_share = plan_vtu(world_, grid, std::move(fields));
    draft_.emplace(world_, folder_ / file_name(step));
    const bool is_alone = world_.size() == 1;
    stage_ = is_alone ? Stage::publishing : Stage::writing;
    work_ = std::async(std::launch::async, [this, is_alone, write_share = std::move(write_share)]() mutable {
        std::exchange(write_share, {})(draft_->file());  // frees the values before the wait for the disk
        draft_->file().sync();
        if (is_alone) publish();
    });
    return file_name(step);
}

void SnapshotSeries::poll() {
    if (stage_ != Stage::idle && !world_.any(work_.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
        advance();
}

void SnapshotSeries::finish() {
    while (stage_ != Stage::idle) advance();
}

void SnapshotSeries::advance() {
    const Stage done = std::exchange(stage_, Stage::idle);
    work_.wait();
    world_.agree();  // a rank that has failed would not wait long for the others
    work_.get();
    world_.agree();
    if (done == Stage::publishing) return draft_.reset();
    stage_ = Stage::publishing;
    work_ = std::async(std::launch::async, [this] { publish(); });
}

void SnapshotSeries::publish() {
    if (!world_.is_root()) return;
    draft_->publish();
    std::error_code ignored;
    const bool goes_last = !time_of_step_.empty() && time_of_step_.rbegin()->first < step_ && index_bytes_ > 0 &&
                           std::cmp_equal(std::filesystem::file_size(index_path(), ignored), index_bytes_);
    time_of_step_[step_] = time_;
    if (!goes_last) return write_index();

    // To write it whole each time would cost the square of the number of snapshots.
    const std::string entry = index_entry(step_, time_), text = entry + std::string(index_end);
    WritableFile index(index_path());
    index.write_at(index_bytes_ - count_of(index_end), text.data(), text.size());
    index.sync();
    index_bytes_ += count_of(entry);
}

std::filesystem::path SnapshotSeries::index_path() const { return folder_ / (name_ + ".pvd"); }

std::string SnapshotSeries::file_name(std::int64_t step) const { return fmt::format("{}_{:06}.vtu", name_, step); }

void SnapshotSeries::read_index() {
    const std::string before_step = fmt::format("file=\"{}_", escape_xml(name_));
    std::ifstream index(index_path());
    for (std::string line; std::getline(index, line);) {
        const auto step = number_after<std::int64_t>(line, before_step);
        const auto time = number_after<double>(line, "timestep=\"");
        // A snapshot that the user has deleted would stop ParaView's animation.
        std::error_code ignored;
        if (step && time && std::filesystem::exists(folder_ / file_name(*step), ignored)) time_of_step_[*step] = *time;
    }
}

std::string SnapshotSeries::index_entry(std::int64_t step, double time) const {
    return fmt::format("    <DataSet timestep=\"{}\" file=\"{}\"/>\n", time, escape_xml(file_name(step)));
}

void SnapshotSeries::write_index() {
    std::string text = "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n  <Collection>\n";
    for (const auto& [step, time] : time_of_step_) text += index_entry(step, time);
    text += index_end;
    write_atomically(index_path(), text);
    index_bytes_ = count_of(text);
}

}  // namespace bora
