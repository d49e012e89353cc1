#include <algorithm>
#include <array>
#include <limits>

#include "solver/output/checkpoint_format.hpp"
#include "solver/output/hdf5_handle.hpp"

namespace bora {
namespace {

namespace names = checkpoint_names;

// Makes HDF5 keep the file in `image`, where it stays after the file is closed.
void keep_in_memory(hid_t access, std::string& image) {
    H5FD_file_image_callbacks_t callbacks{};
    callbacks.image_realloc = [](void*, std::size_t size, H5FD_file_image_op_t, void* owner) -> void* {
        static_cast<std::string*>(owner)->resize(size);
        return static_cast<std::string*>(owner)->data();
    };
    callbacks.image_free = [](void*, H5FD_file_image_op_t, void*) { return 0; };
    callbacks.udata_copy = [](void* owner) { return owner; };
    callbacks.udata_free = [](void*) { return 0; };
    callbacks.udata = &image;
    checked(H5Pset_fapl_core(access, 1, false));
    checked(H5Pset_file_image_callbacks(access, &callbacks));
}

// Enough for all the metadata, so that none of it lands behind an array.
std::size_t header_room(const Checkpoint& checkpoint) {
    constexpr std::size_t page = 4096, room_per_entry = 512;
    std::size_t room = page;
    const auto add = [&](const auto& entries) {
        for (const auto& entry : entries) room += room_per_entry + 4 * entry.first.size();
    };
    add(checkpoint.integers);
    add(checkpoint.reals);
    add(checkpoint.arrays);
    add(checkpoint.tables);
    return (room / page + 1) * page;
}

void add_attribute(hid_t owner, const char* name, hid_t type, const void* value) {
    const Hdf5Handle scalar(H5Screate(H5S_SCALAR));
    const Hdf5Handle attribute(H5Acreate2(owner, name, type, scalar, H5P_DEFAULT, H5P_DEFAULT));
    checked(H5Awrite(attribute, type, value));
}

// Without time stamps, equal contents give equal files.
Hdf5Handle add_group(hid_t file, const char* name) {
    constexpr unsigned most_compact_entries = 65535;  // dense storage would outgrow header_room
    const Hdf5Handle creation(H5Pcreate(H5P_GROUP_CREATE));
    checked(H5Pset_obj_track_times(creation, false));
    checked(H5Pset_attr_phase_change(creation, most_compact_entries, 0));
    checked(H5Pset_link_phase_change(creation, most_compact_entries, 0));
    return Hdf5Handle(H5Gcreate2(file, name, H5P_DEFAULT, creation, H5P_DEFAULT));
}

template <class T>
void add_scalars(hid_t file, const char* group_name, hid_t type, const std::map<std::string, T>& scalars) {
    const Hdf5Handle group = add_group(file, group_name);
    for (const auto& [name, value] : scalars) add_attribute(group, name.c_str(), type, &value);
}

// Reserves the array's place without touching it, and returns its offset.
std::int64_t add_array(hid_t group, const std::string& name, hsize_t rows, hsize_t columns) {
    const Hdf5Handle creation(H5Pcreate(H5P_DATASET_CREATE));
    checked(H5Pset_obj_track_times(creation, false));
    checked(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY));
    checked(H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER));
    const std::array extent{rows, columns};
    const Hdf5Handle space(H5Screate_simple(2, extent.data(), nullptr));
    const Hdf5Handle array(
        H5Dcreate2(group, name.c_str(), H5T_NATIVE_DOUBLE, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    if (rows * columns == 0) return std::numeric_limits<std::int64_t>::max();  // it takes no place
    return checked(static_cast<std::int64_t>(H5Dget_offset(array)));
}

// Fills header.bytes as the file closes.
void build(CheckpointHeader& header, const Checkpoint& checkpoint, const CheckpointLabel& label,
           const std::vector<GlobalIndex>& table_rows) {
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    keep_in_memory(access, header.bytes);
    checked(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));  // its metadata carries checksums
    checked(H5Pset_meta_block_size(access, header_room(checkpoint)));
    checked(H5Pset_small_data_block_size(access, 0));
    const Hdf5Handle creation(H5Pcreate(H5P_FILE_CREATE));
    checked(H5Pset_obj_track_times(creation, false));
    // HDF5 would first load any file of this name, so it is one that cannot exist.
    const Hdf5Handle file(H5Fcreate("/dev/null/checkpoint", H5F_ACC_TRUNC, creation, access));

    add_attribute(file, names::format_version, H5T_NATIVE_INT64, &label.format_version);
    add_attribute(file, names::cell_count, H5T_NATIVE_INT64, &label.cell_count);
    add_attribute(file, names::mesh_fingerprint, H5T_NATIVE_UINT64, &label.mesh_fingerprint);
    add_attribute(file, names::checksum, H5T_NATIVE_UINT64, &label.checksum);
    add_scalars(file, names::integers, H5T_NATIVE_INT64, checkpoint.integers);
    add_scalars(file, names::reals, H5T_NATIVE_DOUBLE, checkpoint.reals);
    const Hdf5Handle arrays = add_group(file, names::arrays);
    for (const auto& [name, array] : checkpoint.arrays) {
        header.array_offsets.push_back(add_array(arrays, name, label.cell_count, array.columns));
    }
    if (checkpoint.tables.empty()) return;
    const Hdf5Handle tables = add_group(file, names::tables);
    for (auto rows = table_rows.begin(); const auto& [name, table] : checkpoint.tables)
        header.array_offsets.push_back(add_array(tables, name, *rows++, table.columns));
}

}  // namespace

CheckpointHeader make_checkpoint_header(const Checkpoint& checkpoint, const CheckpointLabel& label,
                                        const std::vector<GlobalIndex>& table_rows) {
    silence_hdf5();
    CheckpointHeader header;
    try {
        build(header, checkpoint, label, table_rows);
    } catch (const Hdf5Failure&) {
        throw SystemError("HDF5 cannot lay out the checkpoint");
    }
    if (std::ranges::any_of(header.array_offsets, [&](std::size_t offset) { return offset < header.bytes.size(); })) {
        throw SystemError("HDF5 has put a checkpoint's metadata behind its arrays");
    }
    return header;
}

}  // namespace bora
