#pragma once

#include <cstddef>

namespace bora {

// A kernel as the C++ compiler made it. `arguments` points to each argument after the range.
struct HostKernel {
    void (*run)(int first, int end, const void* const* arguments);
    const std::size_t* argument_sizes;  // then 0
};

// Each table has an entry for each Kernel.
extern const HostKernel avx512_double[], avx512_single[], avx2_double[], avx2_single[];
extern const HostKernel baseline_double[], baseline_single[];

}  // namespace bora
