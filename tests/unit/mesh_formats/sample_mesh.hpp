// One small mesh of every 3D shape, and the means to write files and compare what is read from them.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "mesh_io/mesh_source.hpp"
#include "tests/unit/shared_folder.hpp"

namespace bora::sample {

using Lines = std::vector<std::string>;

// A cube with a prism beside it, a pyramid on top, and a tetrahedron on the pyramid. Nodes count from 1.
inline const std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1},     {1, 0, 1},
                                      {1, 1, 1}, {0, 1, 1}, {2, 0, 0}, {2, 0, 1}, {0.5, 0.5, 2}, {0.5, -1, 2}};
inline const std::vector<std::vector<int>> cells{
    {1, 2, 3, 4, 5, 6, 7, 8}, {2, 9, 3, 6, 10, 7}, {5, 6, 7, 8, 11}, {5, 6, 11, 12}};
inline const std::vector<std::vector<int>> faces{{1, 2, 3, 4}, {2, 9, 3}, {5, 6, 12}};
inline const Lines face_names{"the floor", "the floor", "roof"};

template <class Tags, class PointOf>
std::string describe_element(std::string text, const Tags& tags, PointOf point_of) {
    for (const auto tag : tags) text += to_text(point_of(tag));
    return text;
}

// A line for each cell and then each face, with the corners' coordinates.
inline Lines expected(const Lines& names = face_names) {
    const auto point_of = [](int node) { return points[node - 1]; };
    const Lines shapes{"hexahedron", "prism", "pyramid", "tetrahedron"};
    Lines lines;
    for (std::size_t i = 0; i < cells.size(); ++i) lines.push_back(describe_element(shapes[i], cells[i], point_of));
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (!names[i].empty()) lines.push_back(describe_element(names[i], faces[i], point_of));
    }
    return lines;
}

// The same lines for the slices of all ranks, which must be even.
inline Lines read(const MeshSource& source) {
    const Communicator world;
    const MeshFile mesh = read_mesh(world, source);
    for (const std::size_t count : {mesh.shapes.size(), mesh.points.size()}) {
        CHECK(world.max(static_cast<double>(count)) <= static_cast<double>(count + 1));
    }
    const auto tags = world.gather_rows(std::span(mesh.node_tags)).values;
    const auto all_points = world.gather_rows(std::span(mesh.points)).values;
    std::map<GlobalIndex, Vec3> by_tag;
    for (std::size_t i = 0; i < tags.size(); ++i) by_tag[tags[i]] = all_points[i];
    const auto point_of = [&](GlobalIndex tag) { return by_tag.at(tag); };
    std::string own_cells;
    std::string own_faces;
    for (std::size_t i = 0; i < mesh.shapes.size(); ++i) {
        own_cells += describe_element(traits(mesh.shapes[i]).name, mesh.cell_nodes[i], point_of) + '\n';
    }
    for (std::size_t i = 0; i < mesh.face_nodes.size(); ++i) {
        own_faces +=
            describe_element(mesh.boundary_names[mesh.face_boundaries[i]], mesh.face_nodes[i], point_of) + '\n';
    }
    Lines lines;
    for (const std::string& own : {own_cells, own_faces}) {
        const auto letters = world.gather_rows(std::span(own)).values;
        std::istringstream text({letters.begin(), letters.end()});
        for (std::string line; std::getline(text, line);) lines.push_back(line);
    }
    return lines;
}

inline Lines sorted(Lines lines) {
    std::sort(lines.begin(), lines.end());
    return lines;
}

// For one rank.
inline void check_refused(const MeshSource& source, const std::string& words) {
    std::string message = "no error";
    try {
        read_mesh(Communicator(), source);
    } catch (const InputError& error) {
        message = error.what();
    }
    INFO(message);
    CHECK(message.find(words) != std::string::npos);
}

// Cuts off ever more of the file, and at least `least` bytes.
inline void check_truncations_refused(const fs::path& path, std::intmax_t least, std::intmax_t step) {
    for (auto size = static_cast<std::intmax_t>(fs::file_size(path)) - least; size >= 0; size -= step) {
        CAPTURE(size);
        fs::resize_file(path, size);
        check_refused(path, path.string());
    }
}

}  // namespace bora::sample
