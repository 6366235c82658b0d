#pragma once

// The networks' one use of instruction sets: products of 16-bit numbers, summed by twos. This is
// compiled once for each kernel, and every form gives the same sums.

#include <array>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <utility>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace hayago::playout::HAYAGO_KERNEL {

#if defined(__AVX512VNNI__)
inline constexpr int kLanes = 16;
#elif defined(__AVX2__)
inline constexpr int kLanes = 8;
#else
inline constexpr int kLanes = 4;
#endif

using Pairs [[gnu::vector_size(4 * kLanes)]] = std::int16_t;  ///< Two to a lane.
using Sums [[gnu::vector_size(4 * kLanes)]] = std::uint32_t;  ///< Unsigned, so that they wrap.
using Integers [[gnu::vector_size(4 * kLanes)]] = std::int32_t;
using Floats [[gnu::vector_size(4 * kLanes)]] = float;

template <class Vector>
Vector load(const void* bytes) {
    Vector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
}

template <class Vector>
void store(void* bytes, Vector vector) {
    std::memcpy(bytes, &vector, sizeof vector);
}

/// Hides a value from the optimizer, which would regroup long sums until they spill.
template <class Vector>
void pin([[maybe_unused]] Vector& vector) {
#if defined(__x86_64__)
    asm volatile("" : "+v"(vector));
#elif defined(__aarch64__)
    asm volatile("" : "+w"(vector));
#endif
}

/// The same two numbers in every lane.
inline Pairs spread(const std::int16_t* pair) { return Pairs(Sums{} + load<std::uint32_t>(pair)); }

/// The even lanes of two vectors, and their odd ones.
template <class Vector>
std::array<Vector, 2> unzip(Vector low, Vector high) {
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
        return std::array{__builtin_shufflevector(low, high, (2 * Lane)...),
                          __builtin_shufflevector(low, high, (2 * Lane + 1)...)};
    }(std::make_integer_sequence<int, kLanes>{});
}

// `add_products` adds each lane's two products to a Partial, and `total` gives the lanes' sums.
#if defined(__aarch64__)

using Partial = int32x4x2_t;

inline void add_products(Partial& sums, Pairs left, Pairs right) {
    sums.val[0] = vmlal_s16(sums.val[0], vget_low_s16(left), vget_low_s16(right));
    sums.val[1] = vmlal_high_s16(sums.val[1], left, right);
}

inline void pin(Partial& sums) {
    pin(sums.val[0]);
    pin(sums.val[1]);
}

inline Sums total(Partial sums) { return Sums(vpaddq_s32(sums.val[0], sums.val[1])); }

#else

using Partial = Sums;

inline void add_products(Partial& sums, Pairs left, Pairs right) {
#if defined(__AVX512VNNI__)
    sums = Sums(_mm512_dpwssd_epi32(__m512i(sums), __m512i(left), __m512i(right)));
#elif defined(__AVX2__)
    sums += Sums(_mm256_madd_epi16(__m256i(left), __m256i(right)));
#elif defined(__SSE2__)
    sums += Sums(_mm_madd_epi16(__m128i(left), __m128i(right)));
#elif defined(__wasm_simd128__)
    sums += Sums(wasm_i32x4_dot_i16x8(v128_t(left), v128_t(right)));
#else
    for (int i = 0; i < 2 * kLanes; ++i) sums[i / 2] += left[i] * right[i];
#endif
}

inline Sums total(Partial sums) { return sums; }

#endif

/// The same for unrolled code, which GCC would regroup. In a plain loop this form makes it spill.
inline void multiply_add(Partial& sums, Pairs left, Pairs right) {
#if defined(__AVX512VNNI__)
    // Around the intrinsic, it copies each sum to another register and back.
    asm("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(left), "v"(right));
#else
    add_products(sums, left, right);
#endif
    pin(sums);
}

/// Runs `multiply_add` on registers alone, as a measure of the most that it can do. Returns the
/// number of products.
inline std::int64_t multiply_add_at_peak(int rounds) {
    // They are separate values, since an array would be stored again in each round.
    const auto run = [rounds](auto... sums) {
        Pairs left{};
        Pairs right{};
        pin(right);
        for (int round = 0; round < rounds; ++round) {
            ((pin(left), multiply_add(sums, left, right)), ...);
        }
        return static_cast<std::int64_t>(sizeof...(sums)) * rounds * 2 * kLanes;
    };
    return std::apply(run, std::array<Partial, 12>{});
}

}  // namespace hayago::playout::HAYAGO_KERNEL
