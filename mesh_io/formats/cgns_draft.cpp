#include "mesh_io/formats/cgns_draft.hpp"

#include <cgns_io.h>

#include <array>
#include <limits>
#include <utility>

namespace bora {
namespace {

// The first with ElementStartOffset, and the last that libraries before 4 open.
constexpr float cgns_version = 3.4F;

bool fits_32_bits(const std::vector<GlobalIndex>& values) {
    return std::ranges::all_of(values, [](GlobalIndex value) { return std::in_range<std::int32_t>(value); });
}

}  // namespace

CgnsDraft::CgnsDraft(const Communicator& world, const std::filesystem::path& path)
    : world_(world), name_(path.string()) {
    if (world.is_root()) {
        WritableFile(draft_.emplace(path).path(), path).resize(0);  // unlike the library, it tells why it cannot
        check(cgio_open_file(draft_->path().c_str(), CGIO_MODE_WRITE, CGIO_FILE_HDF5, &handle_));
        check(cgio_get_root_id(handle_, &root_));
    }
    add_node(root_, "CGNSLibraryVersion", "CGNSLibraryVersion_t", "R4", {1}, &cgns_version);
}

CgnsDraft::~CgnsDraft() {
    if (handle_ != 0) cgio_close_file(handle_);
}

CgnsDraft::Node CgnsDraft::add_node(Node parent, const std::string& name, const char* label, const char* type,
                                    const std::vector<GlobalIndex>& extents, const void* values) {
    if (!world_.is_root()) return 0;
    if (!extents.empty() && !std::in_range<cgsize_t>(std::ranges::max(extents))) {
        throw SystemError("cannot write {}: {} is too long for this 32-bit build of the CGNS library", name_, name);
    }
    const std::vector<cgsize_t> sizes(extents.begin(), extents.end());
    Node node = 0;
    const auto padded = [](std::string text) {  // the library reads a full field, past the end of a short text
        text.resize(std::max<std::size_t>(text.size(), CGIO_MAX_NAME_LENGTH));
        return text;
    };
    check(cgio_new_node(handle_, parent, padded(name).c_str(), padded(label).c_str(), type, count_of(sizes),
                        sizes.data(), values, &node));
    return node;
}

CgnsDraft::Node CgnsDraft::add(Node parent, const std::string& name, const char* label) {
    return add_node(parent, name, label, "MT", {}, nullptr);
}

CgnsDraft::Node CgnsDraft::add_text(Node parent, const std::string& name, const char* label, const std::string& text) {
    return add_node(parent, name, label, "C1", {count_of(text)}, text.data());
}

CgnsDraft::Node CgnsDraft::add_integers(Node parent, const std::string& name, const char* label,
                                        const std::vector<GlobalIndex>& values, std::vector<GlobalIndex> extents) {
    if (extents.empty()) extents = {count_of(values)};
    if (!fits_32_bits(values)) return add_node(parent, name, label, "I8", extents, values.data());
    return add_node(parent, name, label, "I4", extents, std::vector<std::int32_t>(values.begin(), values.end()).data());
}

template <class T>
void CgnsDraft::add_array(Node parent, const std::string& name, const Ragged<T>& runs) {
    bool is_narrow = false;
    if constexpr (std::is_integral_v<T>) is_narrow = !world_.any(!fits_32_bits(runs.values));
    const GlobalIndex total = world_.sum(static_cast<GlobalIndex>(runs.values.size()));
    const Node node = add_node(parent, name, "DataArray_t",
                               is_narrow               ? "I4"
                               : std::is_integral_v<T> ? "I8"
                                                       : "R8",
                               {total}, nullptr);
    GlobalIndex written = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const std::vector<std::size_t> counts = world_.gather(runs[run].size());
        for (int rank = 0; rank < world_.size(); written += static_cast<GlobalIndex>(counts[rank++])) {
            if (counts[rank] == 0) continue;
            const auto own = runs[run].first(rank == world_.rank() ? counts[rank] : 0);
            const std::vector<T> part = world_.send_each(std::vector(own.begin(), own.end()), [](T) { return 0; });
            if (!world_.is_root()) continue;
            const std::vector<std::int32_t> narrow(part.begin(), is_narrow ? part.end() : part.begin());
            write_part(node, written, part.size(), is_narrow ? static_cast<const void*>(narrow.data()) : part.data());
        }
    }
}

template void CgnsDraft::add_array(Node, const std::string&, const Ragged<double>&);
template void CgnsDraft::add_array(Node, const std::string&, const Ragged<GlobalIndex>&);

void CgnsDraft::write_part(Node node, GlobalIndex first, std::size_t count, const void* values) const {
    const cgsize_t one = 1;
    const auto length = static_cast<cgsize_t>(count);
    const auto from = static_cast<cgsize_t>(first + 1);
    const cgsize_t to = from + length - 1;
    check(cgio_write_data(handle_, node, &from, &to, &one, 1, &length, &one, &length, &one, values));
}

void CgnsDraft::commit() {
    if (world_.is_root()) {
        check(cgio_close_file(std::exchange(handle_, 0)));
        draft_->commit();
    }
    world_.agree();
}

void CgnsDraft::check(int status) const {
    if (status == CGIO_ERR_NONE) return;
    std::array<char, CGIO_MAX_ERROR_LENGTH + 1> message{};
    cgio_error_message(message.data());
    throw SystemError("cannot write {}: {}; is the disk full?", name_, message.data());
}

}  // namespace bora
