#include <array>
#include <tuple>

#include "solver/output/checkpoint_format.hpp"
#include "solver/output/hdf5_handle.hpp"

namespace bora {
namespace {

namespace names = checkpoint_names;

void read_attribute(hid_t owner, const char* name, hid_t type, void* value) {
    const Hdf5Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    const Hdf5Handle space(H5Aget_space(attribute));
    if (H5Sget_simple_extent_npoints(space) != 1) throw Hdf5Failure();
    checked(H5Aread(attribute, type, value));
}

// A callback for HDF5's walks over attributes and over links.
template <class Info>
herr_t collect_name(hid_t /*owner*/, const char* name, const Info* /*info*/, void* found) {
    static_cast<std::vector<std::string>*>(found)->emplace_back(name);
    return 0;
}

template <class T>
void read_scalars(hid_t file, const char* group_name, hid_t type, std::map<std::string, T>& scalars) {
    const Hdf5Handle group(H5Gopen2(file, group_name, H5P_DEFAULT));
    std::vector<std::string> found;
    checked(H5Aiterate2(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect_name<H5A_info_t>, &found));
    for (const std::string& name : found) read_attribute(group, name.c_str(), type, &scalars[name]);
}

// `own_rows` gives the first and the number of this rank's rows, from the number of all.
template <class OwnRows>
CellArray read_rows(hid_t group, const std::string& name, OwnRows own_rows) {
    const Hdf5Handle dataset(H5Dopen2(group, name.c_str(), H5P_DEFAULT));
    const Hdf5Handle space(H5Dget_space(dataset));
    if (H5Sget_simple_extent_ndims(space) != 2) throw Hdf5Failure();
    std::array<hsize_t, 2> extent{};
    checked(H5Sget_simple_extent_dims(space, extent.data(), nullptr));

    std::array<hsize_t, 2> first{};
    std::tie(first[0], extent[0]) = own_rows(static_cast<GlobalIndex>(extent[0]));
    CellArray array{static_cast<int>(extent[1]), std::vector<double>(extent[0] * extent[1])};
    if (array.values.empty()) return array;
    checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, first.data(), nullptr, extent.data(), nullptr));
    const Hdf5Handle memory(H5Screate_simple(2, extent.data(), nullptr));
    checked(H5Dread(dataset, H5T_NATIVE_DOUBLE, memory, space, H5P_DEFAULT, array.values.data()));
    return array;
}

template <class OwnRows>
void read_arrays(hid_t file, const char* group_name, CellArrays& arrays, OwnRows own_rows) {
    const Hdf5Handle group(H5Gopen2(file, group_name, H5P_DEFAULT));
    std::vector<std::string> found;
    checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect_name<H5L_info_t>, &found));
    for (const std::string& name : found) arrays[name] = read_rows(group, name, own_rows);
}

StoredCheckpoint load(const Communicator& world, const std::filesystem::path& path, const Distribution& cells) {
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // A checkpoint never changes in place, and many clusters' file systems have no locks.
    checked(H5Pset_file_locking(access, false, true));
    const Hdf5Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));

    StoredCheckpoint stored;
    CheckpointLabel& label = stored.label;
    read_attribute(file, names::format_version, H5T_NATIVE_INT64, &label.format_version);
    if (label.format_version > checkpoint_format_version) return stored;
    read_attribute(file, names::cell_count, H5T_NATIVE_INT64, &label.cell_count);
    read_attribute(file, names::mesh_fingerprint, H5T_NATIVE_UINT64, &label.mesh_fingerprint);
    read_attribute(file, names::checksum, H5T_NATIVE_UINT64, &label.checksum);
    if (label.cell_count != cells.total()) return stored;

    read_scalars(file, names::integers, H5T_NATIVE_INT64, stored.contents.integers);
    read_scalars(file, names::reals, H5T_NATIVE_DOUBLE, stored.contents.reals);
    read_arrays(file, names::arrays, stored.contents.arrays, [&](GlobalIndex rows) {
        if (rows != cells.total()) throw Hdf5Failure();
        return std::pair(cells.first(), cells.own_count());
    });
    if (checked(H5Lexists(file, names::tables, H5P_DEFAULT)) == 0) return stored;
    read_arrays(file, names::tables, stored.contents.tables, [&](GlobalIndex rows) {
        const GlobalIndex first = rows * world.rank() / world.size();
        return std::pair(first, rows * (world.rank() + 1) / world.size() - first);
    });
    return stored;
}

}  // namespace

std::optional<StoredCheckpoint> load_checkpoint_rows(const Communicator& world, const std::filesystem::path& path,
                                                     const Distribution& cells) {
    silence_hdf5();
    try {
        return load(world, path, cells);
    } catch (const Hdf5Failure&) {
        return {};
    }
}

}  // namespace bora
