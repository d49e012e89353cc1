#pragma once

#include "mesh_io/formats/mesh_path.hpp"
#include "mesh_io/mesh_file.hpp"

// clang-format off
#define BORA_MESH_FORMATS(FORMAT)       \
    FORMAT(".cas", read_fluent)         \
    FORMAT(".cgns", read_cgns)          \
    FORMAT(".foam", read_openfoam)      \
    FORMAT(".geo", read_geo)            \
    FORMAT(".msh", read_gmsh_or_fluent) \
    FORMAT(".su2", read_su2)            \
    FORMAT(".ugrid", read_ugrid)
// clang-format on

namespace bora {

// Collective. Names may repeat and hold any bytes, and z may be anything in 2D: read_mesh sees to those.
using MeshReader = MeshFile(const Communicator& world, const MeshPath& path);

#define BORA_DECLARE_READER(extension, reader) MeshReader reader;
BORA_MESH_FORMATS(BORA_DECLARE_READER)
#undef BORA_DECLARE_READER
MeshReader read_gmsh;

}  // namespace bora
