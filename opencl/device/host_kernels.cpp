// The kernels' text as C++. It is compiled once for each instruction set and precision, into the array TABLE.
#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include <utility>

#include "opencl/device/host_kernel.hpp"
#include "opencl/kernels/list.h"

namespace bora {
namespace {

using std::size_t;

#include "opencl/kernels/prelude/host.h"
// The prelude comes first.
#include "host_program.cl"

template <auto kernel>
struct Adapter;

template <class... Parameters, void (*kernel)(Range, Parameters...)>
struct Adapter<kernel> {
    static constexpr size_t sizes[] = {sizeof(Parameters)..., 0};

    template <size_t... i>
    static void call(Range range, const void* const* arguments, std::index_sequence<i...> /*positions*/) {
        kernel(range, read_as<Parameters>(arguments[i])...);
    }

    static void run(int first, int end, const void* const* arguments) {
        call({first, end, end - first}, arguments, std::index_sequence_for<Parameters...>());
    }
};

}  // namespace

#define HOST_KERNEL(name) {Adapter<name>::run, Adapter<name>::sizes},
constinit const HostKernel TABLE[] = {BORA_KERNELS(HOST_KERNEL)};

}  // namespace bora
