#include "mesh_io/vtu_writer.hpp"

#include <bit>
#include <vector>

#include "mesh_io/cell_faces.hpp"

namespace bora {
namespace {

using ByteCount = std::uint64_t;  // stands before each array

constexpr std::uint8_t vtk_line = 3;
constexpr std::array<std::uint8_t, shape_table.size()> vtk_type_of_shape{5, 9, 10, 14, 13, 12, 7, 42};
constexpr std::string_view footer = "\n  </AppendedData>\n</VTKFile>\n";

std::uint8_t vtk_type(int dimension, std::size_t row_length) {
    return dimension == 1 ? vtk_line : vtk_type_of_shape[static_cast<std::size_t>(shape_of(dimension, row_length))];
}

bool is_polyhedron(const VtuGrid& grid, Index cell) {
    return grid.dimension == 3 && shape_of(3, grid.cells[cell].size()) == Shape::polyhedron;
}

void append_corners(const VtuGrid& grid, Index cell, std::vector<GlobalIndex>& buffer) {
    // VTK's prism, alone among its shapes, has its base the other way round.
    constexpr const ShapeTraits& prism = traits(Shape::prism);
    const auto nodes = grid.cells[cell];
    const bool is_prism = grid.dimension == 3 && count_of(nodes) == prism.node_count;
    for (Index i = 0; i < count_of(nodes); ++i) buffer.push_back(nodes[is_prism ? prism.mirrored[i] : i]);
    if (!is_polyhedron(grid, cell)) return;
    std::sort(buffer.end() - count_of(nodes), buffer.end());
    buffer.erase(std::unique(buffer.end() - count_of(nodes), buffer.end()), buffer.end());
}

std::size_t corner_count(const VtuGrid& grid, Index cell) {
    if (!is_polyhedron(grid, cell)) return grid.cells[cell].size();
    std::vector<GlobalIndex> corners;
    append_corners(grid, cell, corners);
    return corners.size();
}

// A polyhedron's number of faces, and then each one's size and corners.
void append_faces(const VtuGrid& grid, Index cell, std::vector<GlobalIndex>& buffer) {
    if (!is_polyhedron(grid, cell)) return;
    const int count = face_count(Shape::polyhedron, grid.cells[cell]);
    buffer.push_back(count);
    for (int face = 0; face < count; ++face) {
        const auto corners = corners_of(Shape::polyhedron, face, grid.cells[cell]);
        buffer.push_back(corners.size);
        buffer.insert(buffer.end(), corners.begin(), corners.end());
    }
}

std::size_t length_of_faces(const VtuGrid& grid, Index cell) {
    return is_polyhedron(grid, cell) ? 1 + grid.cells[cell].size() : 0;
}

// The run of an array's items that this rank writes.
struct Slice {
    GlobalIndex first, total;
};

Slice slice_of(const Communicator& world, std::size_t own_count) {
    const auto count = static_cast<GlobalIndex>(own_count);
    return {world.sum_of_lower_ranks(count), world.sum(count)};
}

// Places in the appended data.
struct ArrayPlace {
    std::int64_t start, own_start;
    ByteCount size;
};

// The XML text, and where it says that the arrays are.
struct Layout {
    std::string header;
    std::vector<ArrayPlace> arrays;
    std::int64_t data_size = 0;

    template <class T>
    void add_array(const char* type, std::string_view name, int components, Slice slice) {
        header += fmt::format(
            "        <DataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"{}\" format=\"appended\" "
            "offset=\"{}\"/>\n",
            type, escape_xml(name), components, data_size);
        const std::int64_t item_size = components * sizeof(T);
        const std::int64_t first_item = data_size + sizeof(ByteCount);
        arrays.push_back({data_size, first_item + slice.first * item_size, ByteCount(slice.total * item_size)});
        data_size = first_item + slice.total * item_size;
    }
};

Layout lay_out(Slice points, Slice cells, Slice corners, Slice faces, const VtuGrid& grid,
               std::span<const CellField> fields) {
    Layout layout;
    layout.header = fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="1.0" byte_order="{}" header_type="UInt64">
  <UnstructuredGrid>
    <FieldData>
      <DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{}</DataArray>
    </FieldData>
    <Piece NumberOfPoints="{}" NumberOfCells="{}">
      <Points>
)",
                                std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian", grid.time,
                                points.total, cells.total);
    layout.add_array<double>("Float64", "Points", 3, points);
    layout.header += "      </Points>\n      <Cells>\n";
    layout.add_array<GlobalIndex>("Int64", "connectivity", 1, corners);
    layout.add_array<GlobalIndex>("Int64", "offsets", 1, cells);
    layout.add_array<std::uint8_t>("UInt8", "types", 1, cells);
    if (faces.total > 0) {
        layout.add_array<GlobalIndex>("Int64", "faces", 1, faces);
        layout.add_array<GlobalIndex>("Int64", "faceoffsets", 1, cells);
    }
    layout.header += "      </Cells>\n      <CellData>\n";
    for (const CellField& field : fields) {
        if (grid.is_single) {
            layout.add_array<float>("Float32", field.name, field.components, cells);
        } else {
            layout.add_array<double>("Float64", field.name, field.components, cells);
        }
    }
    layout.header += "      </CellData>\n    </Piece>\n  </UnstructuredGrid>\n  <AppendedData encoding=\"raw\">\n_";
    return layout;
}

// Writes what append_cell(cell, buffer) gives for each cell, a small buffer at a time.
template <class T, class AppendCell>
void write_by_cell(WritableFile& file, std::int64_t offset, Index cell_count, AppendCell append_cell) {
    constexpr std::size_t buffer_bytes = 1 << 20;
    std::vector<T> buffer;
    for (Index cell = 0; cell < cell_count; ++cell) {
        append_cell(cell, buffer);
        const std::size_t bytes = buffer.size() * sizeof(T);
        if (bytes < buffer_bytes && cell + 1 < cell_count) continue;
        file.write_at(offset, buffer.data(), bytes);
        offset += bytes;
        buffer.clear();
    }
}

void write_frame(WritableFile& file, const Layout& layout) {
    const std::int64_t data_start = layout.header.size();
    file.write_at(0, layout.header.data(), layout.header.size());
    for (const ArrayPlace& array : layout.arrays)
        file.write_at(data_start + array.start, &array.size, sizeof(ByteCount));
    file.write_at(data_start + layout.data_size, footer.data(), footer.size());
}

void write_arrays(WritableFile& file, const Layout& layout, const VtuGrid& grid, Slice corners, Slice faces,
                  std::span<const CellField> fields) {
    auto next_offset = [&, array = layout.arrays.begin()]() mutable {
        return layout.header.size() + array++->own_start;
    };
    const Index cell_count = count_of(grid.cells);
    static_assert(sizeof(Vec3) == 3 * sizeof(double));
    file.write_at(next_offset(), grid.points.data(), grid.points.size_bytes());
    write_by_cell<GlobalIndex>(file, next_offset(), cell_count,
                               [&](Index cell, auto& buffer) { append_corners(grid, cell, buffer); });
    write_by_cell<GlobalIndex>(file, next_offset(), cell_count,
                               [&, end = corners.first](Index cell, auto& buffer) mutable {
                                   buffer.push_back(end += corner_count(grid, cell));
                               });
    write_by_cell<std::uint8_t>(file, next_offset(), cell_count, [&](Index cell, auto& buffer) {
        buffer.push_back(vtk_type(grid.dimension, grid.cells[cell].size()));
    });
    if (faces.total > 0) {
        write_by_cell<GlobalIndex>(file, next_offset(), cell_count,
                                   [&](Index cell, auto& buffer) { append_faces(grid, cell, buffer); });
        write_by_cell<GlobalIndex>(file, next_offset(), cell_count,
                                   [&, end = faces.first](Index cell, auto& buffer) mutable {
                                       end += length_of_faces(grid, cell);
                                       buffer.push_back(is_polyhedron(grid, cell) ? end : -1);
                                   });
    }
    for (const CellField& field : fields) {
        const auto append = [&](Index cell, auto& buffer) {
            for (int component = 0; component < field.components; ++component) {
                buffer.push_back(field.value(cell, component));
            }
        };
        if (grid.is_single) {
            write_by_cell<float>(file, next_offset(), cell_count, append);
        } else {
            write_by_cell<double>(file, next_offset(), cell_count, append);
        }
    }
}

}  // namespace

std::function<void(WritableFile&)> plan_vtu(const Communicator& world, const VtuGrid& grid,
                                            std::vector<CellField> fields) {
    const Slice points = slice_of(world, grid.points.size());
    const Slice cells = slice_of(world, grid.cells.size());
    std::size_t own_corners = 0;
    std::size_t own_faces = 0;
    for (Index cell = 0; cell < count_of(grid.cells); ++cell) {
        own_corners += corner_count(grid, cell);
        own_faces += length_of_faces(grid, cell);
    }
    const Slice corners = slice_of(world, own_corners);
    const Slice faces = slice_of(world, own_faces);
    const Layout layout = lay_out(points, cells, corners, faces, grid, fields);
    return [=, is_root = world.is_root(), fields = std::move(fields)](WritableFile& file) {
        if (is_root) write_frame(file, layout);
        write_arrays(file, layout, grid, corners, faces, fields);
    };
}

void write_vtu(const Communicator& world, const std::filesystem::path& path, const VtuGrid& grid,
               std::span<const CellField> fields) {
    SharedDraft draft(world, path);
    plan_vtu(world, grid, {fields.begin(), fields.end()})(draft.file());
    draft.commit();
}

std::string escape_xml(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("&<>\"").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;  // XML forbids most control characters
        }
    }
    return escaped;
}

}  // namespace bora
