#pragma once

#include <cgns_io.h>

#include <filesystem>
#include <sstream>
#include <vector>

// Damaged bytes would only exercise the CGNS library, so the fuzzer varies the tree that Bora's reader walks.
// Each line is a node: its depth, name, label, type, rank, extents and values.
class CgnsTree {
public:
    explicit CgnsTree(const std::filesystem::path& path) {
        std::filesystem::remove(path);
        cgio_open_file(path.c_str(), CGIO_MODE_WRITE, CGIO_FILE_ADF, &file_);
        cgio_get_root_id(file_, ancestors_.data());
    }
    CgnsTree(const CgnsTree&) = delete;
    CgnsTree& operator=(const CgnsTree&) = delete;
    ~CgnsTree() { cgio_close_file(file_); }

    // Skips a line that makes no node.
    void add(std::istringstream line) {
        std::size_t depth = 0;
        std::size_t rank = 0;
        std::string name, label, type;
        if (!(line >> depth >> name >> label >> type >> rank) || depth >= ancestors_.size() || rank > 3) return;
        if (name.size() > CGIO_MAX_NAME_LENGTH || label.size() > CGIO_MAX_LABEL_LENGTH) return;
        std::vector<cgsize_t> extents(rank);
        std::size_t count = 1;
        for (cgsize_t& extent : extents) {
            if (!(line >> extent) || extent < 1 || extent > most_values || (count *= extent) > most_values) return;
        }
        double node = 0;
        if (cgio_create_node(file_, ancestors_[depth], name.c_str(), &node) != CGIO_ERR_NONE) return;
        cgio_set_label(file_, node, label.c_str());
        ancestors_.resize(depth + 1);
        ancestors_.push_back(node);
        const auto fill = [&](auto values) {
            values.resize(count);
            for (auto& value : values) line >> value;
            cgio_set_dimensions(file_, node, type.c_str(), static_cast<int>(rank), extents.data());
            cgio_write_all_data(file_, node, values.data());
        };
        if (rank == 0) return;
        if (type == "C1") fill(std::string());
        if (type == "I4") fill(std::vector<std::int32_t>());
        if (type == "I8") fill(std::vector<std::int64_t>());
        if (type == "R4") fill(std::vector<float>());
        if (type == "R8") fill(std::vector<double>());
    }

private:
    static constexpr int most_values = 4096;

    int file_ = 0;
    std::vector<double> ancestors_{0};
};
