#pragma once

#include <cstring>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "mesh_io/cell_faces.hpp"
#include "support/vec3.hpp"

namespace bora {

// A file that write_vtu made. It is mapped, so a large one takes no memory of the process's own.
class SnapshotFile {
public:
    struct Array {
        std::string name;
        int components = 1;
        std::size_t item_bytes = 8;
        std::string_view bytes;

        [[nodiscard]] GlobalIndex size() const {
            return static_cast<GlobalIndex>(bytes.size() / item_bytes) / components;
        }
        [[nodiscard]] double real(GlobalIndex item, int component = 0) const;
        [[nodiscard]] double magnitude(GlobalIndex item) const;  // a scalar keeps its sign
        [[nodiscard]] GlobalIndex integer(GlobalIndex item) const;
    };

    explicit SnapshotFile(const std::filesystem::path& path);

    [[nodiscard]] int dimension() const { return dimension_; }
    [[nodiscard]] GlobalIndex cell_count() const { return offsets_.size(); }
    [[nodiscard]] GlobalIndex point_count() const { return points_.size(); }
    [[nodiscard]] Vec3 point(GlobalIndex node) const {
        return {points_.real(node, 0), points_.real(node, 1), points_.real(node, 2)};
    }
    [[nodiscard]] const std::vector<Array>& fields() const { return fields_; }

    void read_corners(GlobalIndex cell, std::vector<Vec3>& corners) const;

    // Each edge of a 2D or 3D cell once.
    void for_edges(GlobalIndex cell, std::span<const Vec3> corners, const std::function<void(Vec3, Vec3)>& visit) const;

private:
    std::shared_ptr<void> mapping_;
    int dimension_ = 0;
    Array points_, corners_, offsets_, faces_, face_ends_;
    std::vector<Array> fields_;
};

}  // namespace bora
