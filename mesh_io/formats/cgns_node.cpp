#include "mesh_io/formats/cgns_node.hpp"

#include <cgns_io.h>
#include <cgnslib.h>

#include <charconv>
#include <functional>
#include <numeric>

#include "mesh_io/formats/input_file.hpp"

namespace bora {
namespace {

using Extents = std::array<cgsize_t, CGIO_MAX_DIMENSIONS>;

std::string library_error() {
    std::array<char, CGIO_MAX_ERROR_LENGTH + 1> message{};
    cgio_error_message(message.data());
    return message.data();
}

GlobalIndex product(const std::vector<GlobalIndex>& dimensions) {
    if (dimensions.empty()) return 0;
    return std::accumulate(dimensions.begin(), dimensions.end(), GlobalIndex{1}, std::multiplies<>());
}

struct Slab {
    Extents from, to;
    cgsize_t length;
};

// The largest rectangular part of a table with which a run of its values begins.
Slab first_slab(const std::vector<GlobalIndex>& extents, Range run) {
    Slab slab{{}, {}, 1};
    GlobalIndex stride = 1;
    for (std::size_t axis = 0; axis < extents.size(); stride *= extents[axis++]) {
        const GlobalIndex first = run.first / stride % extents[axis];
        const GlobalIndex count = slab.length == stride ? std::min(run.size() / stride, extents[axis] - first) : 1;
        slab.from[axis] = static_cast<cgsize_t>(first + 1);
        slab.to[axis] = static_cast<cgsize_t>(first + count);
        slab.length *= static_cast<cgsize_t>(count);
    }
    return slab;
}

// The ADF library returns stale bytes for what is missing from a file's last block. The header tells where the data
// end: as a block and an offset, in hexadecimal text in version A, and in binary since.
void require_whole_adf(const MeshPath& path) {
    constexpr std::size_t version_at = 25, byte_order_at = 100, end_at = 146, block_bytes = 4096;
    InputFile file(path);
    file.report_byte_offsets();
    const auto header = file.raw<std::array<char, end_at + 12>>();
    const auto field = [&](std::size_t first, std::size_t length) {
        std::uint64_t value = 0;
        if (header[version_at] == 'A') {
            std::from_chars(header.data() + first, header.data() + first + length, value, 16);
            return value;
        }
        for (std::size_t i = 0; i < length; ++i) {
            const std::size_t byte = header[byte_order_at] == 'B' ? i : length - 1 - i;
            value = value << 8U | static_cast<unsigned char>(header[first + byte]);
        }
        return value;
    };
    const std::uint64_t needed = field(end_at, 8) * block_bytes + field(end_at + 8, 4) + 1;
    if (const auto size = std::filesystem::file_size(path.plain()); size < needed) {
        throw InputError("{}: the file is truncated: it ends at byte {} of {}", path.given().string(), size, needed);
    }
}

}  // namespace

CgnsFile::CgnsFile(const MeshPath& path) : name_(path.given().string()) {
    if (cgio_check_file(path.plain().c_str(), &storage_) != CGIO_ERR_NONE || storage_ == CGIO_FILE_NONE) {
        throw InputError("{}: not a CGNS file, or a truncated or unreadable one", name_);
    }
    if (storage_ != CGIO_FILE_HDF5) require_whole_adf(path);
    if (cgio_open_file(path.plain().c_str(), CGIO_MODE_READ, storage_, &handle_) != CGIO_ERR_NONE) {
        throw InputError("{}: the CGNS file is truncated or damaged ({})", name_, library_error());
    }
}

CgnsFile::~CgnsFile() { cgio_close_file(handle_); }

CgnsNode CgnsFile::root() const {
    CgnsNode root(*this, 0);
    root.check(cgio_get_root_id(handle_, &root.id_));
    return root;
}

std::vector<CgnsNode> CgnsNode::all_children() const {
    int count = 0;
    check(cgio_number_children(file_->handle_, id_, &count));
    if (count <= 0) return {};
    std::vector<double> ids(count);
    check(cgio_children_ids(file_->handle_, id_, 1, count, &count, ids.data()));
    std::vector<CgnsNode> nodes;
    for (const double id : ids) {
        CgnsNode node(*file_, id);
        std::array<char, CGIO_MAX_NAME_LENGTH + 1> name{};
        std::array<char, CGIO_MAX_LABEL_LENGTH + 1> label{};
        check(cgio_get_name(file_->handle_, id, name.data()));
        node.name_ = trimmed(name.data());
        node.path_ = path_ + '/' + node.name_;
        node.check(cgio_get_label(file_->handle_, id, label.data()));
        node.label_ = label.data();
        nodes.push_back(std::move(node));
    }
    return nodes;
}

std::vector<CgnsNode> CgnsNode::children(std::string_view label) const {
    std::vector<CgnsNode> nodes = all_children();
    std::erase_if(nodes, [&](const CgnsNode& node) { return node.label_ != label; });
    return nodes;
}

std::optional<CgnsNode> CgnsNode::find(std::string_view name) const {
    for (CgnsNode& node : all_children()) {
        if (node.name_ == name) return std::move(node);
    }
    return std::nullopt;
}

CgnsNode CgnsNode::child(std::string_view name) const {
    auto node = find(name);
    if (!node) fail(fmt::format("it has no {}", name));
    return std::move(*node);
}

std::string CgnsNode::data_type() const {
    std::array<char, CGIO_MAX_NAME_LENGTH + 1> type{};
    check(cgio_get_data_type(file_->handle_, id_, type.data()));
    return type.data();
}

std::vector<GlobalIndex> CgnsNode::dimensions() const {
    int count = 0;
    Extents extents{};
    check(cgio_get_dimensions(file_->handle_, id_, &count, extents.data()));
    return {extents.begin(), extents.begin() + count};
}

GlobalIndex CgnsNode::size() const {
    const GlobalIndex count = product(dimensions());
    if (count < 0) fail("the array is too long for this build of the CGNS library");
    std::array<double, 2> widest_value{};
    if (count > 0) read({count - 1, count}, widest_value.data());
    return count;
}

void CgnsNode::read(Range range, void* values) const {
    const std::vector<GlobalIndex> extents = dimensions();
    const GlobalIndex count = product(extents);
    if (range.end > count) fail(fmt::format("expected at least {} values, found {}", range.end, count));
    if (range.size() == 0) return;
    const std::string type = data_type();
    if (file_->storage_ != CGIO_FILE_HDF5) {
        const auto first = static_cast<cgsize_t>(range.first + 1);
        const auto last = static_cast<cgsize_t>(range.end);
#if CGNS_VERSION < 4100
        return check(cgio_read_block_data(file_->handle_, id_, first, last, values));
#else
        return check(cgio_read_block_data_type(file_->handle_, id_, first, last, type.c_str(), values));
#endif
    }
    // On HDF5, the block call would load the whole array.
    Extents ones{};
    ones.fill(1);
    const int value_bytes = type.back() - '0';
    for (Range left = range; left.size() > 0;) {
        const Slab slab = first_slab(extents, left);
        char* place = static_cast<char*>(values) + (left.first - range.first) * value_bytes;
        check(cgio_read_data_type(file_->handle_, id_, slab.from.data(), slab.to.data(), ones.data(), type.c_str(), 1,
                                  &slab.length, ones.data(), &slab.length, ones.data(), place));
        left.first += slab.length;
    }
}

template <class Value, class Stored>
std::vector<Value> CgnsNode::read_as(Range range) const {
    std::vector<Stored> stored(range.size());
    read(range, stored.data());
    return {stored.begin(), stored.end()};
}

std::vector<GlobalIndex> CgnsNode::integers(Range range) const {
    const std::string type = data_type();
    if (type == "I4") return read_as<GlobalIndex, std::int32_t>(range);
    if (type == "I8") return read_as<GlobalIndex, std::int64_t>(range);
    fail(fmt::format("expected integers, found data of type {}", type));
}

std::vector<double> CgnsNode::reals(Range range) const {
    const std::string type = data_type();
    if (type == "R4") return read_as<double, float>(range);
    if (type == "R8") return read_as<double, double>(range);
    fail(fmt::format("expected reals, found data of type {}", type));
}

std::string CgnsNode::text() const {
    if (data_type() != "C1") fail("expected text");
    std::string letters(size(), '\0');
    read({0, count_of(letters)}, letters.data());
    return std::string(trimmed(std::string_view(letters).substr(0, letters.find('\0'))));
}

void CgnsNode::check(int status) const {
    if (status != CGIO_ERR_NONE)
        fail(fmt::format("cannot be read: the file is damaged, or one that it links to is missing ({})",
                         library_error()));
}

std::string CgnsNode::place() const { return fmt::format("{}: {}", file_->name_, path_.empty() ? "/" : path_); }

void CgnsNode::fail(std::string_view problem) const { throw InputError("{}: {}", place(), problem); }

void CgnsIntegers::refill() {
    if (unread_.size() == 0) array_.fail("the array ends too early");
    const GlobalIndex end = std::min(unread_.end, unread_.first + cgns_chunk);
    chunk_ = array_.integers({unread_.first, end});
    unread_.first = end;
    cursor_ = 0;
}

}  // namespace bora
