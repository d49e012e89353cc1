#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "opencl/device/device.hpp"

namespace bora {

// Part of a buffer, on the host for as long as this lives. No kernel may use the buffer meanwhile. Where the buffer has
// floats in the place of doubles, this is a converted copy.
template <class T>
class Mapped : public std::span<T> {
public:
    using Value = std::remove_const_t<T>;

    Mapped(Buffer& buffer, std::size_t first, std::size_t count, bool is_narrow)
        : buffer_(buffer), widened_(is_narrow ? count : 0) {
        if (count == 0) return;
        const std::size_t bytes = is_narrow ? sizeof(float) : sizeof(T);
        mapped_ = buffer.map(first * bytes, count * bytes,
                             std::is_const_v<T> ? Buffer::Access::read : Buffer::Access::overwrite);
        std::span<T>::operator=({is_narrow ? widened_.data() : static_cast<T*>(mapped_), count});
        if constexpr (std::is_same_v<T, const double>) std::copy_n(floats(), widened_.size(), widened_.begin());
    }
    Mapped(Mapped&& other) noexcept
        : std::span<T>(other),
          buffer_(other.buffer_),
          mapped_(std::exchange(other.mapped_, nullptr)),
          widened_(std::move(other.widened_)) {}
    Mapped& operator=(const Mapped&) = delete;
    ~Mapped() {
        if constexpr (std::is_same_v<T, double>) std::ranges::transform(widened_, floats(), narrowed);
        if (mapped_ != nullptr) buffer_.unmap(mapped_);
    }

private:
    [[nodiscard]] float* floats() const { return static_cast<float*>(mapped_); }

    Buffer& buffer_;
    void* mapped_ = nullptr;
    std::vector<Value> widened_;
};

// An array of doubles is held in the device's precision.
template <class T>
class DeviceArray {
public:
    DeviceArray() = default;
    DeviceArray(Device& device, std::size_t size)
        : is_narrow_(std::is_same_v<T, double> && device.info().is_single),
          buffer_(device.allocate((size + kernels::LOOK_AHEAD) * (is_narrow_ ? sizeof(float) : sizeof(T)))),
          size_(size) {}
    DeviceArray(Device& device, std::span<const T> values) : DeviceArray(device, values.size()) {
        std::ranges::copy(values, overwrite().begin());
    }

    operator const Buffer&() const { return *buffer_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] Mapped<const T> read() const { return read(0, size_); }
    [[nodiscard]] Mapped<const T> read(std::size_t first, std::size_t count) const {
        return {*buffer_, first, count, is_narrow_};
    }

    // The caller sets every element.
    [[nodiscard]] Mapped<T> overwrite() { return {*buffer_, 0, size_, is_narrow_}; }

private:
    bool is_narrow_ = false;
    std::unique_ptr<Buffer> buffer_;
    std::size_t size_ = 0;
};

// A list for the kernels pack_records and unpack_records.
inline DeviceArray<int> record_list(Device& device, std::vector<Index> slots) {
    slots.resize(round_up(count_of(slots), kernels::BLOCK), -1);
    return {device, slots};
}

// Where a packed array has an item's component.
constexpr std::size_t packed_position(Index item, int components, int component) {
    const auto block = static_cast<std::size_t>(item / kernels::BLOCK);
    return (block * components + component) * kernels::BLOCK + item % kernels::BLOCK;
}

}  // namespace bora
