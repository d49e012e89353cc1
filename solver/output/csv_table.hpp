#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/atomic_file.hpp"

namespace bora {

// A name as a cell, which stays text in a spreadsheet.
std::string csv_text(std::string name);

// Where a table ended. Unlike a byte offset, it stays true when rows are lost or columns change.
struct TablePosition {
    std::int64_t rows = 0;
    double last_key = 0;  // the first number of the last row
};

// A CSV file that grows by a row at a time. The first column (a step or a time) must never decrease.
// Nothing here is collective: make the table on the root rank alone.
class CsvTable {
public:
    // Starts an empty table, or continues the one on disk from a position that sync() gave.
    CsvTable(const std::filesystem::path& path, const std::vector<std::string>& columns,
             std::optional<TablePosition> resume_at = {});

    // One number a column; a NaN leaves its cell empty. Readers see the rows at once.
    void append(std::span<const double> values, std::size_t rows = 1);

    // Makes the rows durable.
    TablePosition sync();

    // For the user, if the file was not as the restart expected it; otherwise empty.
    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    void resume(const std::filesystem::path& path, const std::vector<std::string>& header, TablePosition wanted);
    void write_line();

    std::optional<WritableFile> file_;
    std::int64_t bytes_ = 0;
    TablePosition position_;
    std::string line_;
    std::string warning_;
};

}  // namespace bora
