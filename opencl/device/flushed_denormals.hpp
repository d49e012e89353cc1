#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include <cstdint>

namespace bora {

// While it lives, this thread takes denormal numbers as zero. In single precision they fill the space ahead of every
// wave, and many processors take a hundred times longer over them.
class FlushedDenormals {
public:
    explicit FlushedDenormals(bool is_wanted) : before_(mode()) {
        if (is_wanted) set_mode(before_ | flags);
    }
    FlushedDenormals(const FlushedDenormals&) = delete;
    FlushedDenormals& operator=(const FlushedDenormals&) = delete;
    ~FlushedDenormals() {
        if (mode() != before_) set_mode(before_);
    }

private:
#if defined(__x86_64__)
    static constexpr std::uint64_t flags = 0x8040;  // FTZ and DAZ
    static std::uint64_t mode() { return _mm_getcsr() & ~0x3FU; }
    static void set_mode(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#else
    static constexpr std::uint64_t flags = 1U << 24U;  // FZ
    static std::uint64_t mode() {
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void set_mode(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

    std::uint64_t before_;
};

}  // namespace bora
