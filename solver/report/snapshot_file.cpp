#include "solver/report/snapshot_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <charconv>
#include <map>

#include "support/error.hpp"

namespace bora {
namespace {

constexpr std::size_t longest_header = 1 << 20;

[[noreturn]] void refuse() { throw InputError("a snapshot in the folder is damaged, or was not written by Bora"); }

template <class T>
T value_at(std::string_view bytes, std::size_t item) {
    if (item >= bytes.size() / sizeof(T)) refuse();
    T value;
    std::memcpy(&value, bytes.data() + item * sizeof(T), sizeof(T));
    return value;
}

std::string_view attribute(std::string_view tag, const std::string& name) {
    const std::size_t start = tag.find(' ' + name + "=\"");
    tag = start == std::string_view::npos ? "" : tag.substr(start + name.size() + 3);
    return tag.substr(0, tag.find('"'));
}

SnapshotFile::Array read_array(std::string_view tag, std::string_view data) {
    const auto number = [&](const char* name) {
        const std::string_view text = attribute(tag, name);
        std::size_t value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return value;
    };
    data.remove_prefix(std::min(number("offset"), data.size()));
    const auto length = value_at<std::uint64_t>(data, 0);
    const std::size_t components = number("NumberOfComponents");
    if (length > data.size() - sizeof length || components < 1 || components > 9) refuse();
    return {std::string(attribute(tag, "Name")), static_cast<int>(components),
            attribute(tag, "type").ends_with("32") ? sizeof(float) : sizeof(double),
            data.substr(sizeof length, length)};
}

}  // namespace

double SnapshotFile::Array::real(GlobalIndex item, int component) const {
    const std::size_t place = static_cast<std::size_t>(item) * components + component;
    return item_bytes == sizeof(float) ? value_at<float>(bytes, place) : value_at<double>(bytes, place);
}

double SnapshotFile::Array::magnitude(GlobalIndex item) const {
    if (components == 1) return real(item);
    double sum = 0;
    for (int i = 0; i < components; ++i) sum += real(item, i) * real(item, i);
    return std::sqrt(sum);
}

GlobalIndex SnapshotFile::Array::integer(GlobalIndex item) const { return value_at<GlobalIndex>(bytes, item); }

SnapshotFile::SnapshotFile(const std::filesystem::path& path) {
    const std::size_t size = std::filesystem::file_size(path);
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (start == MAP_FAILED) throw SystemError("cannot read {}", path.string());
    mapping_ = {start, [size](void* address) { munmap(address, size); }};

    const std::string_view all(static_cast<const char*>(start), size);
    constexpr std::string_view marker = "encoding=\"raw\">\n_";
    const std::string_view header = all.substr(0, all.substr(0, longest_header).find(marker));
    if (header.size() == size) refuse();
    std::map<std::string, Array> arrays;
    for (std::size_t at = header.find("<Points>"); (at = header.find("<DataArray", at)) != std::string_view::npos;
         ++at) {
        const Array array =
            read_array(header.substr(at, header.find('>', at) - at), all.substr(header.size() + marker.size()));
        (at > header.find("<CellData") ? fields_.emplace_back() : arrays[array.name]) = array;
    }
    points_ = arrays["Points"];
    corners_ = arrays["connectivity"];
    offsets_ = arrays["offsets"];
    faces_ = arrays["faces"];
    face_ends_ = arrays["faceoffsets"];
    const auto type = value_at<std::uint8_t>(arrays["types"].bytes, 0);
    dimension_ = type < 5 ? 1 : type < 10 ? 2 : 3;
}

void SnapshotFile::read_corners(GlobalIndex cell, std::vector<Vec3>& corners) const {
    corners.clear();
    for (GlobalIndex i = cell == 0 ? 0 : offsets_.integer(cell - 1), end = offsets_.integer(cell); i < end; ++i) {
        corners.push_back(point(corners_.integer(i)));
    }
    if (corners.empty()) refuse();
}

void SnapshotFile::for_edges(GlobalIndex cell, std::span<const Vec3> corners,
                             const std::function<void(Vec3, Vec3)>& visit) const {
    if (face_ends_.size() > 0 && face_ends_.integer(cell) >= 0) {
        GlobalIndex before = cell - 1;
        while (before >= 0 && face_ends_.integer(before) < 0) --before;
        for (GlobalIndex at = before < 0 ? 1 : face_ends_.integer(before) + 1; at < face_ends_.integer(cell);
             at += 1 + faces_.integer(at)) {
            const GlobalIndex size = faces_.integer(at);
            if (size < 1) refuse();
            for (GlobalIndex i = 0; i < size; ++i) {
                const GlobalIndex from = faces_.integer(at + 1 + i);
                const GlobalIndex to = faces_.integer(at + 1 + (i + 1) % size);
                if (from < to) visit(point(from), point(to));
            }
        }
        return;
    }
    const Shape shape = shape_of(dimension_, corners.size());
    if (shape == Shape::polyhedron) refuse();
    const std::vector<char> row(corners.size());
    for (int face = 0; face < face_count<char>(shape, row); ++face) {
        Corners<int> places;
        for_corner_places<char>(shape, face, row, [&](int place) { places.push_back(place); });
        for (int i = 0; i < places.size; ++i) {
            const int next = places[(i + 1) % places.size];
            if (places[i] < next) visit(corners[places[i]], corners[next]);
        }
    }
}

}  // namespace bora
