#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/communicator.hpp"

namespace bora {

// Seconds since the program started.
double clock_seconds();

// Where one rank's time goes: totals by track and activity, and every event too if a trace is wanted.
class Timeline {
public:
    struct Total {
        double seconds = 0;
    };

    struct Track {
        std::string name;
        std::map<std::string_view, Total> totals;
    };

    // Records its own lifetime.
    class Scope {
    public:
        Scope(Timeline& timeline, int track, const char* activity)
            : timeline_(timeline), track_(track), activity_(activity) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { timeline_.record(track_, activity_, start_, clock_seconds()); }

    private:
        Timeline& timeline_;
        int track_;
        const char* activity_;
        double start_ = clock_seconds();
    };

    static constexpr int main_track = 0;
    static constexpr std::size_t most_events = 2'000'000;

    explicit Timeline(bool keeps_events = false) : keeps_events_(keeps_events) {}

    // The track of that name, which is added if need be.
    int track(const std::string& name);

    // `activity` is a string literal.
    void record(int track, const char* activity, double start, double end);
    [[nodiscard]] Scope time(const char* activity) { return {*this, main_track, activity}; }

    void clear_totals(int track) { tracks_[track].totals.clear(); }
    [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }

    // Collective. Chrome's trace format, which Perfetto opens: a process for each rank, a thread for each track.
    void write_trace(const Communicator& world, const std::filesystem::path& path) const;

private:
    struct Event {
        int track;
        const char* activity;
        double start, end;
    };

    bool keeps_events_;
    std::vector<Track> tracks_{{"main", {}}};
    std::vector<Event> events_;
};

}  // namespace bora
