#pragma once

#include <fstream>

#include "solver/acoustics/scene.hpp"
#include "support/atomic_file.hpp"
#include "support/distribution.hpp"

namespace bora {

// The sources on the FW-H surface in time, for bora noise. docs/aeroacoustics.md has the layout.
constexpr const char* surface_file_name = "acoustic_surface.bin";

// Every call is collective.
class SurfaceWriter {
public:
    // Goes on after the first `samples` of the file, if it has them and is of the same scene. Another is set aside.
    SurfaceWriter(const Communicator& world, const std::filesystem::path& folder, const Scene& scene,
                  GlobalIndex samples);

    void append(double time, std::span<const PanelSource> sources);

    // Makes the samples durable, and returns their number.
    GlobalIndex sync();

    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    Communicator world_;
    Distribution panels_;
    std::int64_t header_bytes_;
    GlobalIndex samples_;
    std::optional<WritableFile> file_;
    std::string warning_;
};

// Each rank reads its share of the panels. Throws InputError for a file that is missing or of another kind.
class SurfaceReader {
public:
    SurfaceReader(const Communicator& world, const std::filesystem::path& path);

    // The time of the next sample; none after the last whole one.
    std::optional<double> read(std::vector<PanelSource>& sources);

    [[nodiscard]] const Scene& scene() const { return scene_; }

private:
    std::ifstream file_;
    Scene scene_;
    std::int64_t panels_ = 0, first_ = 0, offset_ = 0;
    std::optional<double> last_time_;
};

}  // namespace bora
