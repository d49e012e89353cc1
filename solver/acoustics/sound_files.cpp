#include "solver/acoustics/sound_files.hpp"

#include <numeric>
#include <set>

#include "solver/acoustics/pressure_records.hpp"
#include "solver/acoustics/spectrum.hpp"
#include "solver/acoustics/wav.hpp"
#include "solver/output/csv_table.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t fewest_samples = 16;
constexpr double none = std::numeric_limits<double>::quiet_NaN();

struct Sound {
    const Observer& observer;
    double oaspl = none, oaspl_a = none, peak_frequency = none;
    std::optional<Spectrum> spectrum;
};

// All share their frequencies, which a signal much shorter than the rest must not coarsen.
std::size_t common_length(const PressureRecords& records, std::size_t count, int segments) {
    std::vector<std::size_t> lengths(count);
    for (std::size_t i = 0; i < count; ++i) lengths[i] = records.length(i);
    std::ranges::sort(lengths);
    return segment_length(*std::ranges::lower_bound(lengths, lengths.back() / 2), segments);
}

// A row for each frequency, with the two numbers that `values` gives for each spectrum.
template <class Values>
void write_table(const fs::path& path, const std::vector<Sound>& sounds, std::array<const char*, 2> quantities,
                 const std::vector<double>& frequencies, Values values) {
    std::vector<std::string> columns{"frequency"};
    for (const Sound& sound : sounds) {
        for (const char* quantity : quantities) columns.push_back(fmt::format("{}.{}", sound.observer.name, quantity));
    }
    CsvTable table(path, columns);
    for (std::size_t i = 0; i < frequencies.size(); ++i) {
        std::vector row{frequencies[i]};
        for (const Sound& sound : sounds) {
            const std::array pair = sound.spectrum ? values(*sound.spectrum, i) : std::array{none, none};
            row.insert(row.end(), pair.begin(), pair.end());
        }
        table.append(row);
    }
}

void write_spectra(const fs::path& folder, const std::string& prefix, const std::vector<Sound>& sounds) {
    std::vector<double> bins, bands;
    const double half_band = std::pow(10, 0.05);
    if (const auto any = std::ranges::find_if(sounds, [](const Sound& sound) { return sound.spectrum.has_value(); });
        any != sounds.end()) {
        const double spacing = any->spectrum->spacing;
        for (Index bin = 1; bin < count_of(any->spectrum->density); ++bin) bins.push_back(bin * spacing);
        // The bands of IEC 61260 that are at least a bin wide.
        auto band = static_cast<int>(std::ceil(10 * std::log10(spacing / (half_band - 1 / half_band))));
        for (; std::pow(10, band / 10.0) * half_band <= bins.back(); ++band) bands.push_back(std::pow(10, band / 10.0));
    }
    write_table(folder / (prefix + "spectra.csv"), sounds, {"psd", "spl"}, bins,
                [](const Spectrum& spectrum, std::size_t i) {
                    return std::array{spectrum.density[i + 1], decibels(spectrum.density[i + 1] * spectrum.bandwidth)};
                });
    write_table(
        folder / (prefix + "third_octaves.csv"), sounds, {"spl", "spl_a"}, bands,
        [&](const Spectrum& spectrum, std::size_t i) {
            const double low = bands[i] / half_band, high = bands[i] * half_band;
            return std::array{decibels(spectrum.band(low, high, false)), decibels(spectrum.band(low, high, true))};
        });
}

void write_directivity(const fs::path& path, const std::vector<Sound>& sounds) {
    std::string text = "name,group,angle,x,y,z,oaspl,oaspl_a,peak_frequency\n";
    for (const auto& [observer, oaspl, oaspl_a, peak, spectrum] : sounds) {
        text += csv_text(observer.name) + ',' + csv_text(observer.group);
        const auto [x, y, z] = observer.position;
        for (const double value : {observer.angle.value_or(none), x, y, z, oaspl, oaspl_a, peak})
            text += std::isnan(value) ? "," : fmt::format(",{}", value);
        text += '\n';
    }
    write_atomically(path, text);
}

std::string wav_name(const std::string& prefix, std::string name, std::set<std::string>& taken) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter == '/' || letter < ' '; }, '_');
    name.resize(std::min<std::size_t>(name.size(), 100));
    while (!taken.insert(name).second) name += '_';
    return fmt::format("{}sound_{}.wav", prefix, name);
}

}  // namespace

std::vector<SummaryEntry> write_sound_files(const fs::path& folder, Heard heard,
                                            const std::vector<Microphone>& microphones, const Listening& listening) {
    const std::string kind = heard == Heard::by_probes ? "probes" : "observers";
    const std::string prefix = heard == Heard::by_probes ? "probe_" : "";
    std::vector<double> starts(microphones.size());
    std::ranges::transform(microphones, starts.begin(), &Microphone::start);
    PressureRecords records(folder / (kind + ".csv"), starts);
    const std::size_t length = common_length(records, microphones.size(), listening.segments);

    std::vector<Sound> sounds;
    std::vector<SummaryEntry> entries;
    std::set<std::string> file_names;
    for (std::size_t i = 0; i < microphones.size(); ++i) {
        Sound& sound = sounds.emplace_back(Sound{.observer = microphones[i].observer});
        const auto note = [&](const char* key, double value) {
            entries.push_back({{kind, sound.observer.name, key}, value});
            return value;
        };
        if (records.length(i) < fewest_samples) continue;
        const std::vector<double> signal = records.signal(i);
        const double power = std::inner_product(signal.begin(), signal.end(), signal.begin(), 0.0) / count_of(signal);
        sound.oaspl = note("oaspl", decibels(power));
        if (signal.size() < length) continue;

        const Spectrum& spectrum = sound.spectrum.emplace(welch(signal, records.step(), length, listening.window));
        const double all = spectrum.band(0, 1 / records.step(), false);
        const double weighted = spectrum.band(0, 1 / records.step(), true);
        sound.oaspl_a = note("oaspl_a", decibels(all > 0 ? power * weighted / all : 0));
        sound.peak_frequency = note("peak_frequency", spectrum.peak_frequency());
        if (!listening.wav || !sound.observer.group.empty()) continue;
        const double speed = note("wav_speed", audible_speed(sound.peak_frequency));
        write_wav(folder / wav_name(prefix, sound.observer.name, file_names), signal, records.step() / speed);
    }
    write_spectra(folder, prefix, sounds);
    if (heard == Heard::by_observers) write_directivity(folder / "directivity.csv", sounds);
    return entries;
}

}  // namespace bora
