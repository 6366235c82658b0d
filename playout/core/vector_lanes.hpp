#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "playout/core/vector_words.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// The widest register as a row of numbers: one for each of several games, or of a node's moves.
struct VectorLanes {
    static constexpr int kCount = 2 * kWidestLimbs;
    using Word [[gnu::vector_size(4 * kCount)]] = std::uint32_t;
    using Signed [[gnu::vector_size(4 * kCount)]] = std::int32_t;

    /// One bit for each lane where a comparison held.
    static unsigned bits_of(Signed condition) {
#if defined(__AVX512F__)
        return _mm512_movepi32_mask(__m512i(condition));
#elif defined(__AVX2__)
        return _mm256_movemask_ps(__m256(condition));
#else
        unsigned bits = 0;
        for (int lane = 0; lane < kCount; ++lane) bits |= condition[lane] & (1U << lane);
        return bits;
#endif
    }

    static Word count_bits(Word word) {
#if defined(__AVX512F__)
        return Word(_mm512_popcnt_epi32(__m512i(word)));
#elif defined(__AVX2__)
        const __m256i by_nibble = _mm256_setr_epi64x(0x0302020102010100, 0x0403030203020201,
                                                     0x0302020102010100, 0x0403030203020201);
        const auto count = [&](Word nibbles) {
            return Word(_mm256_shuffle_epi8(by_nibble, __m256i(nibbles & 0x0F0F0F0FU)));
        };
        const __m256i pairs =
            _mm256_maddubs_epi16(__m256i(count(word) + count(word >> 4)), _mm256_set1_epi8(1));
        return Word(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
#else
        const Word bytes = widen<4>(widen<2>(widen<1>(word)));
        return (bytes * 0x01010101U) >> 24;
#endif
    }

    /// The index of the set bit that has `rank` set bits below it, by halving.
    static Word nth_bit(Word word, Word rank) {
        Word index{};
        const auto halve = [&](Word below, unsigned width) {
            const auto beyond = Signed(below) <= Signed(rank);
            rank = beyond ? rank - below : rank;
            index = beyond ? index + width : index;
            return beyond;
        };
#ifdef __AVX512F__
        for (unsigned width = 16; width > 0; width /= 2) {
            halve(count_bits((word >> index) & ((1U << width) - 1)), width);
        }
#else
        std::array<Word, 5> counts{word, widen<1>(word)};  // Of 1, 2, 4, 8 and 16 bits.
        counts[2] = widen<2>(counts[1]);
        counts[3] = widen<4>(counts[2]);
        counts[4] = counts[3] + (counts[3] >> 8);
#pragma GCC unroll 5
        for (int level = 4; level >= 0; --level) {
            const unsigned width = 1U << level;
            if constexpr (kShiftsByLane) {
                halve((counts[level] >> index) & (2 * width - 1), width);
            } else {
                const Signed beyond = halve(counts[level] & (2 * width - 1), width);
                for (Word& count : counts) count = beyond ? count >> width : count;
            }
        }
#endif
        return index;
    }

    /// The word that has only that bit.
    static Word bit_at(Word index) {
        if constexpr (kShiftsByLane) return (Word{} + 1) << index;
        // By way of a float's exponent. It is negative, so that the top bit converts too.
        using Floats [[gnu::vector_size(4 * kCount)]] = float;
        return -Word(__builtin_convertvector(Floats((index + 256 + 127) << 23), Signed));
    }

    /// The values of 32 cells. A pass gets the one before the first cell.
    template <int Side>
    static std::array<std::int16_t, 32> look_up(const CellMap<std::int16_t, Side>& map,
                                                const std::array<std::int16_t, 32>& cells) {
#ifdef __AVX512F__
        const auto indices = std::bit_cast<__m512i>(cells);
        __m512i values = _mm512_set1_epi16(map[Cell::none()]);
        for (std::int16_t start = 0; start < map.kCells; start += 32) {
            const __mmask32 from_here = _mm512_cmpge_epi16_mask(indices, _mm512_set1_epi16(start));
            values = _mm512_mask_permutexvar_epi16(values, from_here, indices,
                                                   _mm512_load_si512(&map[Cell{start}]));
        }
        return std::bit_cast<std::array<std::int16_t, 32>>(values);
#else
        std::array<std::int16_t, 32> values;
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = map[Cell{cells[i]}];
        return values;
#endif
    }

private:
    /// Whether each lane can shift by a count of its own, which SSE2 and WebAssembly cannot.
#if defined(__AVX2__) || defined(__aarch64__)
    static constexpr bool kShiftsByLane = true;
#else
    static constexpr bool kShiftsByLane = false;
#endif

    /// From counts of `Width` bits each to counts of twice as many.
    template <unsigned Width>
    static Word widen(Word counts) {
        constexpr std::uint32_t kEven = 0xFFFFFFFFU / ((1U << Width) + 1);
        return (counts & kEven) + ((counts >> Width) & kEven);
    }
};

}  // namespace hayago::playout::HAYAGO_KERNEL
