#include "solver/acoustics/surface_file.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr std::array magic{'B', 'O', 'R', 'A', 'F', 'W', 'H', '1'};

struct Header {
    std::array<char, 8> kind{};
    std::int64_t images = 0, panels = 0;
    Scene::Numbers numbers;

    [[nodiscard]] std::int64_t panel_offset(std::int64_t panel) const {
        return sizeof(Header) + images * sizeof(Transform) + panel * sizeof(Panel);
    }
};

using StoredSource = std::array<float, 4>;

// A sample ends with its time, which is written last.
std::int64_t sample_bytes(std::int64_t panels) { return panels * sizeof(StoredSource) + sizeof(double); }

template <class T>
bool read_at(std::ifstream& file, std::int64_t offset, T* values, std::size_t count = 1) {
    return file.seekg(offset).read(reinterpret_cast<char*>(values), count * sizeof(T)).good();
}

}  // namespace

SurfaceWriter::SurfaceWriter(const Communicator& world, const fs::path& folder, const Scene& scene, GlobalIndex samples)
    : world_(world), panels_(world, count_of(scene.panels)), samples_(samples) {
    const Header header{magic, count_of(scene.images), panels_.total(), scene.numbers};
    const fs::path path = folder / surface_file_name;
    header_bytes_ = header.panel_offset(header.panels);
    const auto size = [&] { return header_bytes_ + samples_ * sample_bytes(header.panels); };

    std::ifstream old_file(path, std::ios::binary);
    Header old;
    std::vector<Panel> old_panels(scene.panels.size());
    const bool goes_on =
        read_at(old_file, 0, &old) && std::tie(old.images, old.panels) == std::tie(header.images, header.panels) &&
        old.numbers == header.numbers &&
        read_at(old_file, header.panel_offset(panels_.first()), old_panels.data(), old_panels.size()) &&
        old_panels == scene.panels && std::cmp_greater_equal(fs::file_size(path), size());
    if (world.any(!goes_on)) samples_ = 0;
    if (world.is_root() && samples_ == 0 && fs::exists(path)) {
        const fs::path aside = first_unused_path(fs::path(path).replace_extension(".before-restart-"), ".bin");
        fs::rename(path, aside);
        warning_ =
            fmt::format("{} starts anew; the earlier one is kept as {}", path.string(), aside.filename().string());
    }
    if (world.is_root()) file_.emplace(path).resize(size());
    world.agree();
    if (!world.is_root()) file_.emplace(path);
    if (samples_ > 0) return;
    file_->write_at(header.panel_offset(panels_.first()), scene.panels.data(), scene.panels.size() * sizeof(Panel));
    if (!world.is_root()) return;
    file_->write_at(0, &header, sizeof header);
    file_->write_at(sizeof header, scene.images.data(), scene.images.size() * sizeof(Transform));
}

void SurfaceWriter::append(double time, std::span<const PanelSource> sources) {
    std::vector<StoredSource> stored(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const auto& [mass, force] = sources[i];
        std::ranges::transform(std::array{mass, force.x, force.y, force.z}, stored[i].begin(),
                               [](double value) { return static_cast<float>(value); });
    }
    const std::int64_t offset = header_bytes_ + samples_++ * sample_bytes(panels_.total());
    file_->write_at(offset + panels_.first() * sizeof(StoredSource), stored.data(),
                    stored.size() * sizeof(StoredSource));
    world_.agree();
    if (world_.is_root()) file_->write_at(offset + panels_.total() * sizeof(StoredSource), &time, sizeof time);
}

GlobalIndex SurfaceWriter::sync() {
    file_->sync();
    return samples_;
}

SurfaceReader::SurfaceReader(const Communicator& world, const fs::path& path) : file_(path, std::ios::binary) {
    if (!file_) throw InputError("cannot read {}; a run writes it with acoustics.save = true", path.string());
    Header header;
    const auto size = static_cast<std::int64_t>(fs::file_size(path));
    const Scene::Numbers& numbers = header.numbers;
    const bool is_whole = read_at(file_, 0, &header) && header.kind == magic && header.images > 0 &&
                          header.panels > 0 && header.images < size && header.panels < size &&
                          header.panel_offset(header.panels) <= size && numbers.interval > 0 &&
                          numbers.sound_speed > 0 && norm(numbers.mach) < 1;
    if (!is_whole) throw InputError("{} is damaged, or is not Bora's surface data", path.string());
    panels_ = header.panels;
    first_ = panels_ * world.rank() / world.size();
    offset_ = header.panel_offset(panels_);
    scene_ = {numbers, std::vector<Transform>(header.images),
              std::vector<Panel>(panels_ * (world.rank() + 1) / world.size() - first_)};
    if (!read_at(file_, sizeof header, scene_.images.data(), scene_.images.size()) ||
        !read_at(file_, header.panel_offset(first_), scene_.panels.data(), scene_.panels.size()))
        throw SystemError("cannot read {}", path.string());
}

std::optional<double> SurfaceReader::read(std::vector<PanelSource>& sources) {
    std::vector<StoredSource> stored(scene_.panels.size());
    double time = 0;
    if (!read_at(file_, offset_ + panels_ * sizeof(StoredSource), &time) || (last_time_ && !(time > *last_time_)) ||
        !read_at(file_, offset_ + first_ * sizeof(StoredSource), stored.data(), stored.size()))
        return {};
    offset_ += sample_bytes(panels_);
    sources.clear();
    for (const auto& [mass, x, y, z] : stored) sources.push_back({mass, {x, y, z}});
    return last_time_ = time;
}

}  // namespace bora
