#include "solver/output/csv_table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <iterator>

#include "support/error.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

// The cells keep their quotes.
std::vector<std::string> split(std::string_view line) {
    std::vector<std::string> cells(1);
    bool in_quotes = false;
    for (const char letter : line) {
        if (letter == '"') in_quotes = !in_quotes;
        if (letter == ',' && !in_quotes) {
            cells.emplace_back();
        } else if (letter != '\r') {
            cells.back() += letter;
        }
    }
    return cells;
}

std::string join(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) line += cell + ',';
    line.back() = '\n';
    return line;
}

// A last line without its end was cut by a kill.
bool read_whole_line(std::istream& file, std::string& line) { return std::getline(file, line) && !file.eof(); }

// The part of a table on disk that a restart keeps.
struct KeptPart {
    std::vector<std::string> header;
    TablePosition position;
    std::int64_t bytes = 0;
    bool ends_at_foreign_line = false;
};

KeptPart find_kept_part(const fs::path& path, TablePosition wanted) {
    KeptPart kept;
    std::ifstream file(path);
    std::string line;
    if (!read_whole_line(file, line)) return kept;
    kept.header = split(line);
    kept.bytes = line.size() + 1;
    while (kept.position.rows < wanted.rows && read_whole_line(file, line)) {
        double key = 0;
        kept.ends_at_foreign_line = std::from_chars(line.data(), line.data() + line.size(), key).ec != std::errc();
        if (kept.ends_at_foreign_line || key > wanted.last_key) break;
        kept.position = {kept.position.rows + 1, key};
        kept.bytes += line.size() + 1;
    }
    return kept;
}

// Moves each kept value under its name in the new header. Returns the file's new size.
std::int64_t change_columns(const fs::path& path, const KeptPart& kept, const std::vector<std::string>& header) {
    std::vector<std::size_t> old_columns;
    old_columns.reserve(header.size());
    for (const auto& name : header) old_columns.push_back(std::ranges::find(kept.header, name) - kept.header.begin());

    Draft draft(path);
    WritableFile file(draft.path(), path);
    std::int64_t bytes = 0;
    std::vector<std::string> cells = header;
    const auto write_cells = [&] {
        const std::string text = join(cells);
        file.write_at(bytes, text.data(), text.size());
        bytes += text.size();
    };
    write_cells();
    std::ifstream old_file(path);
    std::string line;
    std::getline(old_file, line);
    for (std::int64_t row = 0; row < kept.position.rows; ++row) {
        if (!std::getline(old_file, line)) throw SystemError("cannot read {}", path.string());
        const std::vector<std::string> old_cells = split(line);
        std::ranges::transform(old_columns, cells.begin(),
                               [&](std::size_t column) { return column < old_cells.size() ? old_cells[column] : ""; });
        write_cells();
    }
    draft.commit();
    return bytes;
}

fs::path copy_aside(const fs::path& path) {
    fs::path copy = first_unused_path(fs::path(path).replace_extension(".before-restart-"), ".csv");
    Draft draft(copy);
    std::error_code error;
    fs::copy_file(path, draft.path(), error);
    if (error) throw SystemError("cannot write {}: {}", copy.string(), error.message());
    draft.commit();
    return copy;
}

}  // namespace

std::string csv_text(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < ' '; }, ' ');
    // A spreadsheet would take these for the start of a formula.
    if (name.find_first_of("=+-@") == 0) name.insert(name.begin(), '\'');
    if (name.find_first_of(",;\"# ") == std::string::npos) return name;
    std::string quoted = "\"";
    for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

CsvTable::CsvTable(const fs::path& path, const std::vector<std::string>& columns,
                   std::optional<TablePosition> resume_at) {
    std::vector<std::string> header(columns.size());
    std::ranges::transform(columns, header.begin(), csv_text);
    if (resume_at) resume(path, header, *resume_at);
    file_.emplace(path);
    file_->resize(bytes_);
    if (bytes_ == 0) {
        line_ = join(header);
        write_line();
    }
}

void CsvTable::resume(const fs::path& path, const std::vector<std::string>& header, TablePosition wanted) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !std::ifstream(path)) throw SystemError("cannot read {}", path.string());
    const auto warn = [&](const std::string& text) {
        warning_ += fmt::format("{} {}", warning_.empty() ? path.string() : ", and", text);
    };
    const KeptPart kept = find_kept_part(path, wanted);
    if (!kept.header.empty() && kept.header.front() == header.front()) position_ = kept.position;
    if (position_.rows < wanted.rows) warn(fmt::format("has {} of its {} rows", position_.rows, wanted.rows));
    if (kept.header.empty()) return;

    if (kept.header != header) warn("has changed its columns (new ones are empty in earlier rows)");
    const auto is_dropped = [&](const std::string& name) { return std::ranges::count(header, name) == 0; };
    if (kept.ends_at_foreign_line || position_.rows < kept.position.rows ||
        (kept.header != header && std::ranges::any_of(kept.header, is_dropped))) {
        warn("is kept as it was in " + copy_aside(path).filename().string());
    }
    if (position_.rows > 0) bytes_ = kept.header == header ? kept.bytes : change_columns(path, kept, header);
}

void CsvTable::append(std::span<const double> values, std::size_t rows) {
    const std::size_t columns = values.size() / rows;
    line_.clear();
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::isnan(values[i])) fmt::format_to(std::back_inserter(line_), "{}", values[i]);
        line_ += (i + 1) % columns == 0 ? '\n' : ',';
    }
    write_line();
    position_ = {position_.rows + static_cast<std::int64_t>(rows), values[values.size() - columns]};
}

TablePosition CsvTable::sync() {
    file_->sync();
    return position_;
}

void CsvTable::write_line() {
    file_->write_at(bytes_, line_.data(), line_.size());
    bytes_ += line_.size();
}

}  // namespace bora
