#pragma once

#include "mesh_io/mesh.hpp"
#include "mesh_io/vtu_writer.hpp"

namespace bora {

// Collective and atomic. One unstructured zone, with the cells grouped by shape, and a family for each boundary.
// `conditions` has each boundary's BCType_t, such as "BCWall", or is empty.
void write_cgns(const Communicator& world, const std::filesystem::path& path, const Mesh& mesh,
                std::span<const std::string> conditions, std::span<const CellField> fields);

}  // namespace bora
