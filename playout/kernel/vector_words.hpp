#pragma once

// The only file that knows about instruction sets. It is compiled once for each kernel, into the
// namespace HAYAGO_KERNEL, so every template instantiated over these types belongs to that kernel.

#include <cstdint>
#include <utility>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "engine/bitboard.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

template <int Limbs>
struct VectorOf {
    using Type [[gnu::vector_size(8 * Limbs)]] = std::uint64_t;
};

/// A vector register as a Bitboard's word. PlainWords explains the functions.
template <int Limbs>
struct VectorWords {
    using Word = typename VectorOf<Limbs>::Type;

    static Word limbs_below(Word below, Word word) {
        return window<Limbs - 1>(below, word, std::make_integer_sequence<int, Limbs>{});
    }
    static Word limbs_above(Word word, Word above) {
        return window<1>(word, above, std::make_integer_sequence<int, Limbs>{});
    }

    static bool any(Word word) {
#ifdef __AVX512F__
        if constexpr (Limbs == 8) return _mm512_test_epi64_mask(__m512i(word), __m512i(word)) != 0;
#endif
#ifdef __AVX2__
        if constexpr (Limbs == 4) return _mm256_testz_si256(__m256i(word), __m256i(word)) == 0;
        if constexpr (Limbs == 2) return _mm_testz_si128(__m128i(word), __m128i(word)) == 0;
#endif
        std::uint64_t all = 0;
        for (int i = 0; i < Limbs; ++i) all |= word[i];
        return all != 0;
    }

    static int nth_bit(std::uint64_t limb, int rank) {
#ifdef __BMI2__
        return std::countr_zero(_pdep_u64(std::uint64_t{1} << rank, limb));
#else
        return PlainWords::nth_bit(limb, rank);
#endif
    }

#ifdef __AVX2__
    /// Spreads the bits into byte masks, 32 at a time, and blends by them.
    template <std::size_t Count, class Byte, int Side>
        requires(sizeof(Byte) == 1)
    static void paint(const std::array<Word, Count>& words, CellMap<Byte, Side>& map, Byte value) {
        const __m256i fill = _mm256_set1_epi8(static_cast<char>(value));
        const __m256i bit = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201U));
        constexpr long long kOnes = 0x0101010101010101;
        const __m256i byte = _mm256_setr_epi64x(0, kOnes, 2 * kOnes, 3 * kOnes);
        auto* cells = reinterpret_cast<__m256i*>(map.begin());
        for (int i = 0; i < map.kCells / 32; ++i) {
            const __m256i quarter =
                _mm256_broadcastsi128_si256(reinterpret_cast<const __m128i*>(words.data())[i / 4]);
            const __m256i spread = _mm256_shuffle_epi8(
                quarter, _mm256_add_epi8(byte, _mm256_set1_epi8(static_cast<char>(4 * (i % 4)))));
            const __m256i mask = _mm256_cmpeq_epi8(_mm256_and_si256(spread, bit), bit);
            cells[i] = _mm256_blendv_epi8(cells[i], fill, mask);
        }
    }
#endif

private:
    /// The limbs of `low` and then `high`, from `Start` on.
    template <int Start, int... Index>
    static Word window(Word low, Word high, std::integer_sequence<int, Index...> /*indices*/) {
        return __builtin_shufflevector(low, high, (Start + Index)...);
    }
};

#if defined(__AVX512F__)
inline constexpr int kWidestLimbs = 8;
#elif defined(__AVX2__)
inline constexpr int kWidestLimbs = 4;
#else
inline constexpr int kWidestLimbs = 2;
#endif

/// A size class on the narrowest register that holds it, or on several of the widest.
template <int Side>
using VectorBitboard =
    Bitboard<Side, VectorWords<std::min(Side <= 9 ? 2 : (Side <= 13 ? 4 : 8), kWidestLimbs)>>;

}  // namespace hayago::playout::HAYAGO_KERNEL
