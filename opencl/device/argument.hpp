#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>
#include <utility>

#include "opencl/kernels/arguments.h"

namespace bora {

// Memory of one device, zero at first.
class Buffer {
public:
    enum class Access { read, overwrite };

    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    virtual ~Buffer() = default;

    // Waits for the kernels launched so far.
    virtual void* map(std::size_t offset, std::size_t bytes, Access access) = 0;
    virtual void unmap(void* mapped) = 0;

    // Points to what a kernel's parameter receives: an address, or an OpenCL handle.
    [[nodiscard]] virtual const void* argument() const = 0;
};

inline float narrowed(double value) { return static_cast<float>(value); }

constexpr int integers_at_end(const void* /*plain*/) { return 0; }

// A kernel's argument: plain data or a buffer, which must outlive the call to launch().
struct Argument {
    const void* value;
    std::size_t size;
    std::size_t doubles = 0;  // at its start

    Argument(const Buffer& buffer) : value(buffer.argument()), size(sizeof(void*)) {}

    template <class T>
    requires std::is_trivially_copyable_v<T> Argument(const T& plain) : value(&plain), size(sizeof(T)) {
        if constexpr (alignof(T) == sizeof(double)) {
            const std::size_t tail = integers_at_end(&plain) * sizeof(int);
            doubles = (sizeof(T) - tail) / sizeof(double);
            size = doubles * sizeof(double) + tail;  // without padding
        }
    }

    // The size of the kernel's parameter.
    [[nodiscard]] std::size_t padded_size() const { return doubles == 0 ? size : (size + 7) / 8 * 8; }
};

// Room for the arguments of one launch, with floats in the place of their doubles.
class NarrowedArguments {
public:
    void narrow(Argument& argument) {
        const auto* doubles = static_cast<const double*>(argument.value);
        if (argument.doubles == 0) return;
        const std::size_t tail = argument.size - argument.doubles * sizeof(double);
        float* floats = std::transform(doubles, doubles + argument.doubles, end_, narrowed);
        std::memcpy(floats, doubles + argument.doubles, tail);
        argument.value = std::exchange(end_, floats + tail / sizeof(float));
        argument.size -= std::exchange(argument.doubles, 0) * sizeof(float);
    }

private:
    std::array<float, 256> room_;  // OpenCL promises 1024 bytes of arguments
    float* end_ = room_.data();
};

}  // namespace bora
