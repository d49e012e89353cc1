#include "solver/output/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace bora {
namespace {

constexpr std::size_t most_device_lines = 16;

std::string duration_text(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 4e5 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.3g} days", seconds / 86400);
}

std::size_t terminal_width() {
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

// mpirun gives its ranks a terminal of its own, even when its output goes to a file.
Console::Console(const Communicator& world)
    : is_silent_(!world.is_root()), is_terminal_(isatty(STDOUT_FILENO) != 0 && tcgetpgrp(STDOUT_FILENO) == getpgrp()) {}

void Console::say(const std::string& line) {
    if (is_silent_ || line.empty()) return;
    clear_progress();
    std::puts(line.c_str());
    std::fflush(stdout);
}

void Console::show_devices(const std::vector<DeviceReport>& devices) {
    for (std::size_t i = 0; i < std::min(devices.size(), most_device_lines); ++i) {
        const DeviceReport& device = devices[i];
        say(fmt::format("  rank {:<4}{:<10}{:>11} cells  {}", device.rank, device.label, device.cells, device.name));
    }
    if (devices.size() > most_device_lines) {
        say(fmt::format("  and {} more, which summary.json lists", devices.size() - most_device_lines));
    }
}

void Console::show_progress(const StepRecord& record, GlobalIndex cells, double steps_left, bool is_steady) {
    const double now = clock_seconds();
    const Progress& progress = record.progress;
    if (first_seconds_ < 0) {
        first_seconds_ = last_seconds_ = now;
        last_progress_ = progress;
    }
    const double elapsed = now - last_seconds_;
    if (is_silent_ || elapsed < (is_terminal_ ? 0.25 : std::clamp((now - first_seconds_) / 5, 1.0, 60.0))) return;

    const auto steps = static_cast<double>(progress.step - last_progress_.step);
    const auto evaluations = static_cast<double>(progress.residual_evaluations - last_progress_.residual_evaluations);
    std::string line = fmt::format(
        "step {}  {}  residual {:.2e}  {:.1f} Mcells/s  {} left", progress.step,
        is_steady ? fmt::format("drop {:.2f}", record.residual_drop) : fmt::format("time {:.5g}", progress.time),
        record.survey.residual, 1e-6 * static_cast<double>(cells) * evaluations / elapsed,
        duration_text(steps_left * elapsed / steps));
    if (const auto& c = record.coefficients) line += fmt::format("  cl {:.5f}  cd {:.5f}", c->cl, c->cd);
    last_seconds_ = now;
    last_progress_ = progress;
    if (!is_terminal_) return say(line);
    std::printf("\r%s\033[K", line.substr(0, terminal_width() - 1).c_str());
    std::fflush(stdout);
    has_open_line_ = true;
}

void Console::show_timings(const Summary& summary) {
    const double total = summary.seconds.at("total");
    const auto show = [&](const std::map<std::string, double>& seconds, const char* indent) {
        std::vector<std::pair<std::string, double>> rows(seconds.begin(), seconds.end());
        std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second; });
        for (const auto& [name, spent] : rows) {
            if (spent >= 0.001 * total)
                say(fmt::format("{:<32}{:>10.3f} s{:>6.1f} %", indent + name, spent, 100 * spent / total));
        }
    };
    say("Where the time went on rank 0");
    show(summary.seconds, "  ");
    for (const DeviceReport& device : summary.devices) {
        if (device.rank != 0) break;
        say(fmt::format("  kernels on {}", device.label));
        show(device.kernel_seconds, "    ");
    }
}

void Console::show_outcome(const Summary& summary, const std::filesystem::path& folder) {
    const Progress& progress = summary.last.progress;
    if (progress.redone_cells > 0) {
        say(fmt::format("Cells that went negative, and were redone at first order: {}", progress.redone_cells));
    }
    if (summary.status == "diverged") {
        if (is_silent_) return;
        fmt::print(stderr, "bora: diverged after step {}: {}. The last good state is in {}\n", progress.step,
                   summary.failure, folder.string());
        return;
    }
    if (summary.status == "finished")
        say(fmt::format("Finished at step {}, time {:.6g}", progress.step, progress.time));
    if (summary.status == "converged") {
        say(fmt::format("Converged in {} steps: the residual fell by {:.1f} orders", progress.step,
                        summary.last.residual_drop));
    }
    if (summary.status == "not-converged") {
        say(fmt::format("Not converged in {} steps: the residual fell by {:.1f} orders, and {}", progress.step,
                        summary.last.residual_drop, summary.failure));
    }
    if (summary.status == "interrupted")
        say(fmt::format("Stopped at step {}; --restart goes on from there", progress.step));
    if (const auto& c = summary.last.coefficients)
        say(fmt::format("cl {:.6f}  cd {:.6f}  cm {:.6f}", c->cl, c->cd, c->cm));
    const auto volume = summary.files.find("volume");
    const char* report = std::filesystem::exists(folder / "report.html") ? ", with report.html" : "";
    say(fmt::format("Results are in {}{}{}", folder.string(), report,
                    volume == summary.files.end() ? "" : fmt::format("; ParaView opens {}", volume->second)));
}

void Console::clear_progress() {
    if (!std::exchange(has_open_line_, false)) return;
    std::fputs("\r\033[K", stdout);
    std::fflush(stdout);
}

}  // namespace bora
