#pragma once

#include <array>
#include <atomic>
#include <cstddef>

namespace hayago::playout {

/// Numbers that threads share without a lock, and that vector code takes all at once.
///
/// One at a time they are atomic. C++ has no atomic vectors, so `glance` and `overwrite` are plain
/// accesses, and the only races in the program. They rely on what every supported processor does:
/// an aligned number is never torn. So each number read is one that some thread wrote.
template <class Number, std::size_t Count>
class SharedRow {
public:
    using Values = std::array<Number, Count>;

    [[nodiscard]] Number get(int index) { return at(index).load(std::memory_order_relaxed); }
    void set(int index, Number value) { at(index).store(value, std::memory_order_relaxed); }
    /// Returns the value before.
    Number add(int index, Number amount) {
        return at(index).fetch_add(amount, std::memory_order_relaxed);
    }

    [[nodiscard, gnu::no_sanitize_thread]] Values glance() const {
        Values values;
        for (std::size_t i = 0; i < Count; ++i) values[i] = values_[i];
        return values;
    }
    /// What another thread wrote since the last glance is lost.
    [[gnu::no_sanitize_thread]] void overwrite(const Values& values) {
        for (std::size_t i = 0; i < Count; ++i) values_[i] = values[i];
    }

private:
    [[nodiscard]] std::atomic_ref<Number> at(int index) {
        return std::atomic_ref<Number>{values_[index]};
    }

    alignas(64) Number values_[Count]{};  // NOLINT(*-avoid-c-arrays): calls would be sanitized.
};

}  // namespace hayago::playout
