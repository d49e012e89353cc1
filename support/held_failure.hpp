#pragma once

#include <exception>
#include <utility>

namespace bora {

// Nothing may be thrown out of a parallel region. This keeps the first exception of one thread's work until after it.
class HeldFailure {
public:
    template <class Work>
    void attempt(const Work& work) noexcept {
        if (failure_) return;
        try {
            work();
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    void rethrow() {
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    std::exception_ptr failure_;
};

}  // namespace bora
