#pragma once

// Only this file and game_lanes.hpp know about instruction sets. They are compiled once for each
// kernel, into the namespace HAYAGO_KERNEL, so every template instantiated over these types belongs
// to that kernel.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "engine/board/bitboard.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

template <int Count, class Number = std::uint64_t>
struct VectorOf {
    using Type [[gnu::vector_size(sizeof(Number) * Count)]] = Number;
};

/// A vector register as a Bitboard's word. PlainWords explains the functions.
template <int Limbs>
struct VectorWords {
    using Word = typename VectorOf<Limbs>::Type;

    template <int Step>
    static Word shift_up(Word below, Word word) {
        return funnel<64 - Step>(window<Limbs - 1>(below, word), word);
    }
    template <int Step>
    static Word shift_down(Word word, Word above) {
        return funnel<Step>(word, window<1>(word, above));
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

    static unsigned occupied_limbs(Word word) {
#ifdef __AVX512F__
        if constexpr (Limbs == 8) return _mm512_test_epi64_mask(__m512i(word), __m512i(word));
#endif
#ifdef __AVX2__
        if constexpr (Limbs == 4) return _mm256_movemask_pd(__m256d(word == 0)) ^ 0b1111;
        if constexpr (Limbs == 2) return _mm_movemask_pd(__m128d(word == 0)) ^ 0b11;
#endif
        unsigned occupied = 0;
        for (int i = 0; i < Limbs; ++i) occupied |= unsigned{word[i] != 0} << i;
        return occupied;
    }

    static int nth_bit(std::uint64_t limb, int rank) {
#if defined(__BMI2__) && !defined(__AVX512F__)
        // Before Zen 3, AMD's pdep is so slow that it would take two fifths of a uniform move.
        if (__builtin_cpu_is("amdfam17h")) [[unlikely]] {
            return PlainWords::nth_bit(limb, rank);
        }
        asm volatile("" : "+r"(limb));  // Or GCC runs it before the test.
#endif
#ifdef __BMI2__
        return std::countr_zero(_pdep_u64(std::uint64_t{1} << rank, limb));
#else
        return PlainWords::nth_bit(limb, rank);
#endif
    }

#if defined(__SSE2__) && !defined(__POPCNT__)
    /// With no instruction for it, the bits of each byte are counted side by side.
    template <std::size_t Count>
        requires(Limbs == 2)
    static int count(const std::array<Word, Count>& words) {
        Word bytes{};
        for (const Word word : words) bytes += byte_counts(word);
        const auto sums = Word(_mm_sad_epu8(__m128i(bytes), __m128i{}));
        return static_cast<int>(sums[0] + sums[1]);
    }
    static Word limb_counts(Word word)
        requires(Limbs == 2)
    {
        return Word(_mm_sad_epu8(__m128i(byte_counts(word)), __m128i{}));
    }
#endif

#ifdef __AVX512F__
    /// A shift by a count outside 0 to 63 gives zero.
    static Word of(Cell cell)
        requires(Limbs == 8)
    {
        const Word counts = cell.offset() - Word{0, 64, 128, 192, 256, 320, 384, 448};
        return Word(_mm512_maskz_sllv_epi64(0xFF, _mm512_set1_epi64(1), __m512i(counts)));
    }

    /// In halves, since Intel's processors stall on reading a limb from the top of a whole store.
    static void spill(const std::array<Word, 1>& words, std::array<std::uint64_t, 8>& limbs)
        requires(Limbs == 8)
    {
        asm("vmovdqu64 %t2, (%1); vextracti64x4 $1, %2, 32(%1)"
            : "=m"(limbs)
            : "r"(&limbs), "v"(words[0]));
    }

    static int count(const std::array<Word, 1>& words)
        requires(Limbs == 8)
    {
        const __m128i counts = _mm512_maskz_cvtepi64_epi8(0xFF, counts_of(words[0]));
        return _mm_cvtsi128_si32(_mm_sad_epu8(counts, __m128i{}));
    }

    template <class ChooseRank>
    static Cell choose(const std::array<Word, 1>& words, ChooseRank& choose_rank)
        requires(Limbs == 8)
    {
        __m128i sums = _mm512_maskz_cvtepi64_epi16(0xFF, counts_of(words[0]));
        const __m128i counts = sums;
        sums = _mm_add_epi16(sums, _mm_bslli_si128(sums, 2));
        sums = _mm_add_epi16(sums, _mm_bslli_si128(sums, 4));
        sums = _mm_add_epi16(sums, _mm_bslli_si128(sums, 8));
        const int total = _mm_extract_epi16(sums, 7);
        if (total == 0) return Cell::none();
        const int rank = choose_rank(total);
        const __m128i ranks = _mm_set1_epi16(static_cast<std::int16_t>(rank));
        const int index = std::popcount(unsigned{_mm_cmple_epu16_mask(sums, ranks)});
        using Halves [[gnu::vector_size(16)]] = std::uint16_t;
        const auto below = Halves(_mm_sub_epi16(sums, counts));
        alignas(64) std::array<std::uint64_t, 8> limbs;
        spill(words, limbs);
        return Cell{64 * index + nth_bit(limbs[index], rank - below[index])};
    }

    /// The bits are the masks of byte blends. They come from memory, where each is one load rather
    /// than several shuffles.
    template <std::size_t Count, class Byte, int Side>
        requires(sizeof(Byte) == 1)
    static void paint(const std::array<Word, Count>& words, CellMap<Byte, Side>& map, Byte value) {
        if constexpr (Limbs == 8) {
            alignas(64) std::array<std::uint64_t, 8> masks;
            spill(words, masks);
            const __m512i fill = _mm512_set1_epi8(static_cast<char>(value));
            auto* cells = reinterpret_cast<__m512i*>(map.begin());
            for (int i = 0; i < (map.kCells + 63) / 64; ++i) {
                cells[i] = _mm512_mask_blend_epi8(masks[i], cells[i], fill);
            }
        } else {
            const auto* bits = reinterpret_cast<const char*>(words.data());
            asm("" : "+r"(bits));
            const __m256i fill = _mm256_set1_epi8(static_cast<char>(value));
            auto* cells = reinterpret_cast<__m256i*>(map.begin());
            for (int i = 0; i < map.kCells / 32; ++i) {
                __mmask32 mask = 0;
                std::memcpy(&mask, bits + i * sizeof mask, sizeof mask);
                cells[i] = _mm256_mask_blend_epi8(mask, cells[i], fill);
            }
        }
    }
#elif defined(__AVX2__)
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
    template <int Start>
    static Word window(Word low, Word high) {
#ifdef __AVX512F__
        if constexpr (Limbs == 8) {
            return Word(_mm512_maskz_alignr_epi64(0xFF, __m512i(high), __m512i(low), Start));
        }
#endif
        return [&]<int... Index>(std::integer_sequence<int, Index...>) {
            return __builtin_shufflevector(low, high, (Start + Index)...);
        }(std::make_integer_sequence<int, Limbs>{});
    }

    /// In each limb, the bits of `low` and then `high`, from `Start` on.
    template <int Start>
    static Word funnel(Word low, Word high) {
#ifdef __AVX512F__
        if constexpr (Limbs == 8) {
            return Word(_mm512_shrdi_epi64(__m512i(low), __m512i(high), Start));
        }
        if constexpr (Limbs == 4) {
            return Word(_mm256_shrdi_epi64(__m256i(low), __m256i(high), Start));
        }
        if constexpr (Limbs == 2) return Word(_mm_shrdi_epi64(__m128i(low), __m128i(high), Start));
#endif
        return (low >> Start) | (high << (64 - Start));
    }

#ifdef __AVX512F__
    static __m512i counts_of(Word word) { return _mm512_popcnt_epi64(__m512i(word)); }
#endif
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

/// The values of 32 cells. A pass gets the one before the first cell.
template <int Side>
std::array<std::int16_t, 32> look_up(const CellMap<std::int16_t, Side>& map,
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

/// Picks the size class, once and outside every hot loop.
template <class Interface, template <class> class Concrete, class... Args>
std::unique_ptr<Interface> make_for(Size size, Args... args) {
    switch (Layout::holding(size).side) {
        case 9: return std::make_unique<Concrete<VectorBitboard<9>>>(size, args...);
        case 13: return std::make_unique<Concrete<VectorBitboard<13>>>(size, args...);
        case 19: return std::make_unique<Concrete<VectorBitboard<19>>>(size, args...);
        default: return std::make_unique<Concrete<VectorBitboard<25>>>(size, args...);
    }
}

}  // namespace hayago::playout::HAYAGO_KERNEL
