#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "playout/core/vector_words.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// A vector of 16-bit lanes, one for each of `Count` games. A *mask* is a word whose lanes are
/// each all ones or all zeros.
///
/// Only counting bits depends on the instruction set, and any width can do without that.
template <int Count>
struct GameLanes {
    static constexpr int kCount = Count;
    using Word = typename VectorOf<Count, std::uint16_t>::Type;

    /// Whether loops over words are worth unrolling. Elsewhere that only slows the compiler.
#ifdef NDEBUG
    static constexpr bool kUnrolls = Count == 4 * kWidestLimbs;
#else
    static constexpr bool kUnrolls = false;
#endif

    static Word all(int value) { return Word{} + static_cast<std::uint16_t>(value); }
    static Word is_zero(Word word) { return Word(word == 0); }
    /// For numbers below 2^15, since x86 long compared only signed ones.
    static Word is_less(Word left, Word right) { return Word(Signed(left) < Signed(right)); }
    /// Bit by bit, so `condition` need not be a mask.
    static Word select(Word condition, Word yes, Word no) {
        return (condition & yes) | (~condition & no);
    }

    /// The bits that are set in each lane of all the words together.
    template <std::size_t Words>
    [[gnu::always_inline]] static Word count(const std::array<Word, Words>& words) {
        Word sum{};
#ifdef __AVX512BITALG__
        if constexpr (Count == 32) {
            for (const Word word : words) sum += Word(_mm512_popcnt_epi16(__m512i(word)));
            return sum;
        }
#elif defined(__AVX2__)
        if constexpr (Count == 16) {
            const __m256i by_nibble = _mm256_setr_epi64x(0x0302020102010100, 0x0403030203020201,
                                                         0x0302020102010100, 0x0403030203020201);
            for (const Word word : words) {
                sum += Word(_mm256_shuffle_epi8(by_nibble, __m256i(word & 0x0F0F))) +
                       Word(_mm256_shuffle_epi8(by_nibble, __m256i((word >> 4) & 0x0F0F)));
            }
            return (sum & 0xFF) + (sum >> 8);
        }
#endif
        // A nibble has room for the counts of three.
#pragma GCC unroll 3
        for (std::size_t first = 0; first < Words; first += 3) {
            Word nibbles{};
            for (std::size_t i = first; i < first + 3 && i < Words; ++i) {
                const Word pairs = words[i] - ((words[i] >> 1) & 0x5555);
                nibbles += (pairs & 0x3333) + ((pairs >> 2) & 0x3333);
            }
            sum += (nibbles & 0x0F0F) + ((nibbles >> 4) & 0x0F0F);
        }
        return (sum & 0xFF) + (sum >> 8);
    }
    static Word count(Word word) { return count(std::array<Word, 1>{word}); }

private:
    using Signed = typename VectorOf<Count, std::int16_t>::Type;
};

/// As many as the widest register holds.
using WidestLanes = GameLanes<4 * kWidestLimbs>;

}  // namespace hayago::playout::HAYAGO_KERNEL
