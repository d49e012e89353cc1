// Set-up fills many large arrays just once, and would spend a sixth of its time on the faults of small pages.
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#ifndef BORA_SANITIZE  // the sanitizers have their own

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    constexpr std::size_t huge_page = 2U << 20U;
    auto* const memory = static_cast<char*>(std::malloc(bytes > 0 ? bytes : 1));
    if (memory == nullptr) throw std::bad_alloc();
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
    if (bytes >= skipped + huge_page)
        madvise(memory + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

#endif
