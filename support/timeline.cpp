#include "support/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "support/atomic_file.hpp"

namespace bora {
namespace {

const auto program_start = std::chrono::steady_clock::now();

}  // namespace

double clock_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - program_start).count();
}

int Timeline::track(const std::string& name) {
    const auto found = static_cast<int>(std::ranges::find(tracks_, name, &Track::name) - tracks_.begin());
    if (found == count_of(tracks_)) tracks_.push_back({name, {}});
    return found;
}

void Timeline::record(int track, const char* activity, double start, double end) {
    tracks_[track].totals[activity].seconds += end - start;
    if (keeps_events_ && events_.size() < most_events) events_.push_back({track, activity, start, end});
}

void Timeline::write_trace(const Communicator& world, const std::filesystem::path& path) const {
    world.agree();  // the ranks leave it together, which aligns their clocks
    const double now = clock_seconds();
    const double shift = world.max(now) - now;

    const int rank = world.rank();
    std::string text = world.is_root() ? "[\n" : ",\n";
    const auto out = std::back_inserter(text);
    fmt::format_to(out, R"({{"ph":"M","name":"process_name","pid":{0},"args":{{"name":"rank {0}"}}}})", rank);
    for (int track = 0; track < count_of(tracks_); ++track) {
        fmt::format_to(out,
                       ",\n"
                       R"({{"ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":"{}"}}}})",
                       rank, track + 1, tracks_[track].name);
    }
    for (const Event& event : events_) {
        fmt::format_to(out,
                       ",\n"
                       R"({{"ph":"X","name":"{}","pid":{},"tid":{},"ts":{:.3f},"dur":{:.3f}}})",
                       event.activity, rank, event.track + 1, 1e6 * (event.start + shift),
                       1e6 * (event.end - event.start));
    }
    if (rank == world.size() - 1) text += "\n]\n";

    const GlobalIndex offset = world.sum_of_lower_ranks(static_cast<GlobalIndex>(text.size()));
    SharedDraft draft(world, path);
    draft.file().write_at(offset, text.data(), text.size());
    draft.commit();
}

}  // namespace bora
