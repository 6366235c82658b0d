#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace hayago::playout::rave {

/// Whether other threads may be in the tree.
enum class Sharing : std::uint8_t { Alone, Shared };

/// Numbers that threads share without a lock, and that vector code takes all at once.
///
/// They are packed into 64-bit words, and while the row is shared every access is a relaxed atomic
/// one of a whole word. These are the compiler's built-ins, as libc++ 16 has no std::atomic_ref.
template <class Number, std::size_t Count>
class SharedRow {
public:
    using Values = std::array<Number, Count>;

    [[nodiscard]] Number get(std::size_t index) const {
        return std::bit_cast<Packed>(load_word(index / kPerWord))[index % kPerWord];
    }

    void prefetch(std::size_t index) const { __builtin_prefetch(&words_[index / kPerWord]); }
    void prefetch() const {
        for (std::size_t word = 0; word < kWords; word += 8) __builtin_prefetch(&words_[word]);
    }

    /// Replaces a number by `change(number)` in one step.
    template <class Change>
    void update(std::size_t index, Sharing sharing, Change change) {
        std::uint64_t* word = &words_[index / kPerWord];
        for (std::uint64_t before = load_word(index / kPerWord);;) {
            auto after = std::bit_cast<Packed>(before);
            after[index % kPerWord] = change(after[index % kPerWord]);
            if (sharing == Sharing::Alone) {
                *word = std::bit_cast<std::uint64_t>(after);
                return;
            }
            if (__atomic_compare_exchange_n(word, &before, std::bit_cast<std::uint64_t>(after),
                                            true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
                return;
            }
        }
    }

    /// Returns the count before. It must stay positive, so that nothing carries into the next.
    Number add(std::size_t index, Sharing sharing, Number amount)
        requires std::is_integral_v<Number>
    {
        static_assert(std::endian::native == std::endian::little);
        const std::size_t shift = 8 * sizeof(Number) * (index % kPerWord);
        const std::uint64_t step = static_cast<std::uint64_t>(amount) << shift;
        std::uint64_t& word = words_[index / kPerWord];
        const std::uint64_t before = sharing == Sharing::Alone
                                         ? std::exchange(word, word + step)
                                         : __atomic_fetch_add(&word, step, __ATOMIC_RELAXED);
        return static_cast<Number>(before >> shift);
    }

    /// All the numbers. Shared ones are gathered into registers of the type `Vector`.
    template <Sharing Mode, class Vector>
    [[nodiscard]] Values load() const {
        Values values;
#pragma GCC unroll 16
        for (std::size_t start = 0; start < kWords; start += kLimbs<Vector>) {
            Vector vector{};
            if constexpr (Mode == Sharing::Alone) {
                std::memcpy(&vector, &words_[start], sizeof vector);
            } else {
                // In a loop the words would go by way of the stack, and stall the wide load.
#pragma GCC unroll 8
                for (std::size_t i = 0; i < kLimbs<Vector>; ++i) vector[i] = load_word(start + i);
            }
            std::memcpy(&values[start * kPerWord], &vector, sizeof vector);
        }
        return values;
    }

    /// What another thread wrote since the load is lost.
    template <Sharing Mode>
    void store(const Values& values) {
        if constexpr (Mode == Sharing::Alone) {
            std::memcpy(words_.data(), values.data(), sizeof values);
        } else {
#pragma GCC unroll 16
            for (std::size_t i = 0; i < kWords; ++i) {
                std::uint64_t word = 0;
                std::memcpy(&word, &values[i * kPerWord], sizeof word);
                __atomic_store_n(&words_[i], word, __ATOMIC_RELAXED);
            }
        }
    }

private:
    static constexpr std::size_t kPerWord = sizeof(std::uint64_t) / sizeof(Number);
    static constexpr std::size_t kWords = Count / kPerWord;
    template <class Vector>
    static constexpr std::size_t kLimbs = sizeof(Vector) / sizeof(std::uint64_t);
    using Packed = std::array<Number, kPerWord>;

    [[nodiscard]] std::uint64_t load_word(std::size_t index) const {
        return __atomic_load_n(&words_[index], __ATOMIC_RELAXED);
    }

    alignas(64) std::array<std::uint64_t, kWords> words_{};
};

}  // namespace hayago::playout::rave
