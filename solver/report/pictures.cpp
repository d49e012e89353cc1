#include "solver/report/pictures.hpp"

#include "solver/report/snapshot_file.hpp"

namespace bora {
namespace {

constexpr std::size_t most_fields = 12;
constexpr std::size_t most_wall_points = 5000;

struct Plane {
    int axis;
    double level;

    [[nodiscard]] bool is_below(Vec3 point) const { return point[axis] < level; }
};

Bounds bounds_of(const SnapshotFile& file) {
    Bounds bounds;
    for (GlobalIndex node = 0; node < file.point_count(); ++node) bounds.add(file.point(node));
    return bounds;
}

// A little off the middle, where a mesh often has a plane of faces.
Plane plane_through(const Bounds& focus, const Bounds& whole, int axis) {
    const Vec3 size = whole.size();
    for (const int other : {0, 1, 2}) {
        if (size[other] < 0.25 * size[axis] && other != 0) axis = other;
    }
    const Bounds& box = focus.size()[axis] > 1e-3 * norm(focus.size()) ? focus : whole;
    return {axis, box.center()[axis] + 1e-4 * box.size()[axis]};
}

// Replaces a cell's corners by those of its section, in their order around it.
void cut(const SnapshotFile& file, GlobalIndex cell, const Plane& plane, std::vector<Vec3>& corners) {
    const auto below = std::ranges::count_if(corners, [&](Vec3 point) { return plane.is_below(point); });
    if (below == 0 || below == count_of(corners)) return corners.clear();
    std::vector<Vec3> section;
    Vec3 sum;
    file.for_edges(cell, corners, [&](Vec3 a, Vec3 b) {
        if (plane.is_below(a) == plane.is_below(b)) return;
        if (plane.is_below(b)) std::swap(a, b);  // so that neighbours get the same bits
        sum += section.emplace_back(a + (plane.level - a[plane.axis]) / (b - a)[plane.axis] * (b - a));
    });
    std::ranges::sort(section, {}, [&, middle = sum / count_of(section)](Vec3 point) {
        return std::atan2((point - middle)[(plane.axis + 1) % 3], (point - middle)[(plane.axis + 2) % 3]);
    });
    corners = std::move(section);
}

Picture draw(const SnapshotFile& file, const Bounds& focus, std::string title, int normal,
             const std::optional<Plane>& plane) {
    std::vector<SnapshotFile::Array> fields = file.fields();
    std::erase_if(fields, [](const auto& field) { return field.components > 3 || field.name == "boundary"; });
    fields.resize(std::min(fields.size(), most_fields));
    Picture picture{std::move(title), normal, {}, {focus, fields.size()}};
    for (const auto& field : fields) picture.fields.push_back(field.name);
    std::vector<Vec3> corners;
    std::vector<double> values(fields.size());
    for (GlobalIndex cell = 0; cell < file.cell_count(); ++cell) {
        file.read_corners(cell, corners);
        if (plane) cut(file, cell, *plane, corners);
        if (corners.empty()) continue;
        std::ranges::transform(fields, values.begin(), [&](const auto& field) { return field.magnitude(cell); });
        picture.sheet.add(corners, values);
    }
    return picture;
}

std::vector<Curve> trace_walls(const SnapshotFile& file, const Plane& plane) {
    std::vector<std::pair<GlobalIndex, double>> places;
    std::vector<Vec3> corners;
    for (GlobalIndex face = 0; face < file.cell_count(); ++face) {
        file.read_corners(face, corners);
        if (file.dimension() == 2) cut(file, face, plane, corners);
        if (!corners.empty()) places.emplace_back(face, (corners.front().x + corners.back().x) / 2);
    }
    std::vector<Curve> curves;
    for (const auto& field : file.fields()) {
        Curve& curve = curves.emplace_back(Curve{field.name});
        for (std::size_t i = 0; i < places.size(); i += 1 + places.size() / most_wall_points) {
            curve.x.push_back(places[i].second);
            curve.y.push_back(field.real(places[i].first));
        }
    }
    return curves;
}

}  // namespace

Pictures make_pictures(const std::optional<std::filesystem::path>& volume_path,
                       const std::optional<std::filesystem::path>& surface_path, int span_axis) {
    const std::optional<SnapshotFile> volume(volume_path), surface(surface_path);
    if (!volume && !surface) return {};
    const Bounds whole = bounds_of(volume ? *volume : *surface);
    const Bounds focus = surface ? bounds_of(*surface) : whole;
    const Plane plane = plane_through(focus, whole, span_axis);
    const bool is_flat = volume ? volume->dimension() == 2 : surface->dimension() == 1;
    Pictures all;
    if (!is_flat) all.cut = fmt::format("{} = {:.3g}", "xyz"[plane.axis], plane.level);
    if (volume && is_flat) all.pictures.push_back(draw(*volume, focus, "Field", 2, {}));
    if (volume && !is_flat) all.pictures.push_back(draw(*volume, focus, "Slice at " + all.cut, plane.axis, plane));
    if (surface && !is_flat) all.pictures.push_back(draw(*surface, focus, "Walls", -1, {}));
    if (surface) all.wall_curves = trace_walls(*surface, plane);
    return all;
}

}  // namespace bora
