#include "solver/report/report.hpp"

#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "solver/report/pictures.hpp"
#include "support/atomic_file.hpp"
#include "support/error.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

// CMake joins the files in page/, and Chart.js.
constexpr char page[] =
#include "report_page.inc"
    ;

constexpr std::size_t most_columns = 96;

// No "<" is left in the data, so no name can end its script.
void write_page(const fs::path& path, const Json& data) {
    constexpr std::string_view slot = "REPORT_DATA";
    const std::string_view whole(page, sizeof page - 1);
    const std::size_t place = whole.find(slot);
    const std::string json = data.dump(-1, ' ', false, Json::error_handler_t::replace);
    std::string text(whole.substr(0, place));
    text.reserve(whole.size() + json.size());
    for (std::size_t first = 0, end = 0; end != std::string::npos; first = end + 1) {
        end = json.find('<', first);
        text.append(json, first, end - first).append(end == std::string::npos ? "" : "\\u003c");
    }
    write_atomically(path, text.append(whole.substr(place + slot.size())));
}

template <class T>
std::string base64(const std::vector<T>& values) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const auto bytes = std::as_bytes(std::span(values));
    const auto byte = [&](std::size_t i) { return i < bytes.size() ? std::to_integer<unsigned>(bytes[i]) : 0; };
    std::string text((4 * bytes.size() + 2) / 3, ' ');
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t bit = 6 * i;
        text[i] = digits[(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
    }
    return text;
}

Json to_json(const std::vector<Curve>& curves) {
    Json json = Json::array();
    for (const auto& [name, x, y] : curves) json.push_back({{"name", name}, {"x", base64(x)}, {"y", base64(y)}});
    return json;
}

// Positions count from the focus, and values are 16-bit steps between their extremes.
Json to_json(const Picture& picture) {
    const Sheet& sheet = picture.sheet;
    const auto list = [](Vec3 v) { return Json{v.x, v.y, v.z}; };
    std::vector<float> points;
    for (const Vec3& point : sheet.points) {
        for (int axis = 0; axis < 3; ++axis)
            points.push_back(static_cast<float>((point - sheet.focus().center())[axis]));
    }
    std::vector<std::uint16_t> sizes(sheet.polygons.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = static_cast<std::uint16_t>(sheet.polygons[i].size());
    Json json{{"title", picture.title},
              {"normal", picture.normal},
              {"thinned", sheet.is_thinned()},
              {"origin", list(sheet.focus().center())},
              {"focus", list(sheet.focus().size())},
              {"points", base64(points)},
              {"corners", base64(sheet.polygons.values)},
              {"sizes", base64(sizes)},
              {"fields", Json::array()}};
    for (std::size_t field = 0; field < picture.fields.size(); ++field) {
        const auto value = [&](std::size_t i) { return sheet.values[i * picture.fields.size() + field]; };
        double low = Bounds::huge;
        double high = -low;
        for (std::size_t i = 0; i < sizes.size(); ++i)
            std::tie(low, high) = std::pair(std::min(low, value(i)), std::max(high, value(i)));
        std::vector<std::uint16_t> steps(sizes.size());
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            if (const double share = (value(i) - low) / (high - low); share > 0)
                steps[i] = static_cast<std::uint16_t>(std::lround(65535 * share));
        }
        json["fields"].push_back(
            {{"name", picture.fields[field]}, {"low", low}, {"high", high}, {"steps", base64(steps)}});
    }
    return json;
}

// The last that the series' index lists.
std::optional<fs::path> newest_snapshot(const fs::path& index) {
    const std::string text = read_text(index);
    constexpr std::string_view marker = "file=\"";
    const std::size_t place = text.rfind(marker);
    if (place == std::string::npos) return {};
    const std::size_t first = place + marker.size();
    const fs::path path = index.parent_path() / fs::path(text.substr(first, text.find('"', first) - first)).filename();
    return fs::is_regular_file(path) ? std::optional(path) : std::nullopt;
}

Json read_summary(const fs::path& folder) {
    const Json summary = Json::parse(read_text(folder / "summary.json"), nullptr, false);
    return summary.is_object() ? summary : Json::object();
}

std::string name_of(const fs::path& folder) {
    return (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path().filename();
}

// A spreadsheet would run text that starts like a formula.
std::string csv_cell(const Json& value) {
    if (!value.is_string()) return value.is_null() ? "" : value.dump();
    std::string text = value;
    double number = 0;
    const bool is_number =
        std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
    if (!is_number && text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::ostringstream quoted;
    quoted << std::quoted(text, '"', '"');
    return quoted.str();
}

void add_numbers(Json& row, const std::string& name, const Json& value) {
    if (value.is_number()) row[name] = value;
    for (std::size_t i = 0; value.is_array() && i < std::min<std::size_t>(value.size(), 3); ++i)
        row[name + '_' + "xyz"[i]] = value[i];
    if (!value.is_object()) return;
    for (const auto& [key, inner] : value.items()) {
        if (key != "area" && !key.ends_with("_force"))
            add_numbers(row, name.empty() ? key : fmt::format("{}.{}", name, key), inner);
    }
}

}  // namespace

std::string read_text(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string status_of_run(const fs::path& folder) { return read_summary(folder).value("status", ""); }

fs::path write_report(const fs::path& folder) {
    if (!fs::exists(folder / "history.csv"))
        throw InputError("{}: no run has written a history.csv here", folder.string());
    const fs::path spare_case = folder / "case.effective.toml";
    const std::string settings = read_text(fs::exists(spare_case) ? spare_case : folder / "case.toml");
    const auto volume = newest_snapshot(folder / "volume.pvd");
    const int span_axis = settings.find("lift_axis = \"y\"") == std::string::npos ? 1 : 2;
    const Pictures pictures = make_pictures(volume, newest_snapshot(folder / "surface.pvd"), span_axis);

    Json data{{"title", name_of(folder)},
              {"version", BORA_VERSION},
              {"summary", read_summary(folder)},
              {"settings", settings},
              {"snapshot", volume ? volume->filename().string() : ""},
              {"cut", pictures.cut},
              {"walls", to_json(pictures.wall_curves)},
              {"directivity", read_text(folder / "directivity.csv")},
              {"pictures", Json::array()}};
    for (const Picture& picture : pictures.pictures) {
        if (picture.sheet.polygons.size() > 0) data["pictures"].push_back(to_json(picture));
    }
    for (const std::string table : {"history", "probes", "observers", "spectra", "probe_spectra", "devices"}) {
        data["tables"][table] = to_json(read_curves(folder / (table + ".csv"), most_columns));
    }
    write_page(folder / "report.html", data);
    return folder / "report.html";
}

void write_sweep_report(const fs::path& folder, const std::string& key, std::span<const SweepPoint> points) {
    Json rows = Json::array();
    Json columns = Json::object();
    Json folders = Json::array();
    for (const SweepPoint& point : points) {
        Json summary = read_summary(point.folder);
        Json row{{key, point.value},
                 {"status", summary["status"]},
                 {"steps", summary["steps"]},
                 {"residual_drop", summary["residual_drop"]}};
        add_numbers(row, "", summary["coefficients"]);
        for (const char* group : {"boundaries", "probes", "observers"}) add_numbers(row, group, summary[group]);
        columns.update(row);
        rows.push_back(row);
        folders.push_back(point.folder.filename().string());
    }
    std::string table;
    for (const auto& [name, value] : columns.items()) table += csv_cell(name) + ',';
    table.back() = '\n';
    for (Json& row : rows) {
        for (const auto& [name, value] : columns.items()) table += csv_cell(row[name]) + ',';
        table.back() = '\n';
    }
    write_atomically(folder / "sweep.csv", table);
    write_page(folder / "sweep.html", {{"title", name_of(folder)},
                                       {"version", BORA_VERSION},
                                       {"sweep", {{"key", key}, {"rows", rows}, {"folders", folders}}}});
}

}  // namespace bora
