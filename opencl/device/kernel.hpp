#pragma once

#include <cstddef>

#include "opencl/kernels/arguments.h"
#include "opencl/kernels/list.h"

namespace bora {

#define KERNEL_ENUMERATOR(name) name,
enum class Kernel { BORA_KERNELS(KERNEL_ENUMERATOR) };

#define KERNEL_NAME(name) #name,
inline constexpr const char* kernel_names[] = {BORA_KERNELS(KERNEL_NAME)};
inline constexpr std::size_t kernel_count = sizeof kernel_names / sizeof kernel_names[0];

// What the kernels are specialised for.
struct KernelOptions {
    kernels::Model model{};
    bool is_single = false;
};

}  // namespace bora
