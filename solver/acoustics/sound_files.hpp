#pragma once

#include "solver/case/acoustics.hpp"
#include "solver/output/monitor.hpp"

namespace bora {

enum class Heard { by_observers, by_probes };

struct Microphone {
    Observer observer;
    double start;  // of the part of its signal that counts
};

// Reads observers.csv or probes.csv back, writes spectra, directivity and WAV files, and returns the levels. A signal
// that is too short has none. Not collective.
std::vector<SummaryEntry> write_sound_files(const std::filesystem::path& folder, Heard heard,
                                            const std::vector<Microphone>& microphones, const Listening& listening);

}  // namespace bora
