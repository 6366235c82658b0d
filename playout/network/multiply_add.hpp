#pragma once

// The network's one use of instruction sets: bytes times signed bytes, summed by fours. This is
// compiled once for each kernel, and every form gives the exact sums.

#include <array>
#include <cstdint>
#include <cstring>

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace hayago::playout::HAYAGO_KERNEL {

template <class Vector>
Vector load(const void* bytes) {
    Vector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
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

/// Keeps values in their own memory, which the optimizer would copy to and from a spill area.
template <class Values>
void pin_memory(Values& values) {
    asm volatile("" : "+m"(values));
}

// Each MultiplyAdd has these members:
//
//   kOutputs   How many outputs one register of Sums holds.
//   kPoints    How many points to work on at once, with two Partials each, to fill the registers.
//   kIsNarrow  Whether a Partial must be widened after each Convolution::Block.
//   spread     Repeats a quad of inputs for every output.
//   weights    Loads the matching quads of weights.
//   add        Adds their products to a Partial.

#if defined(__AVX512VNNI__)

struct MultiplyAdd {
    static constexpr int kOutputs = 16;
    static constexpr int kPoints = 9;
    static constexpr bool kIsNarrow = false;
    using Sums [[gnu::vector_size(64)]] = std::int32_t;
    using Partial = Sums;

    static Sums spread(const std::uint8_t* quad) { return Sums{} + load<std::int32_t>(quad); }
    static Sums weights(const std::int8_t* quads) { return load<Sums>(quads); }
    static void add(Partial& partial, Sums inputs, Sums weights) {
        // Around the intrinsic, GCC copies each sum to another register and back.
        asm("vpdpbusd %2, %1, %0" : "+v"(partial) : "v"(inputs), "v"(weights));
    }
    static Sums widen(Partial partial) { return partial; }
};

#elif defined(__AVX2__)

struct MultiplyAdd {
    static constexpr int kOutputs = 8;
    static constexpr int kPoints = 6;
    static constexpr bool kIsNarrow = true;
    using Sums [[gnu::vector_size(32)]] = std::int32_t;
    using Partial [[gnu::vector_size(32)]] = std::int16_t;

    static Sums spread(const std::uint8_t* quad) { return Sums{} + load<std::int32_t>(quad); }
    static Sums weights(const std::int8_t* quads) { return load<Sums>(quads); }
    static void add(Partial& partial, Sums inputs, Sums weights) {
        partial += Partial(_mm256_maddubs_epi16(__m256i(inputs), __m256i(weights)));
        pin(partial);
    }
    static Sums widen(Partial partial) {
        return Sums(_mm256_madd_epi16(__m256i(partial), _mm256_set1_epi16(1)));
    }
};

#elif defined(__aarch64__)

struct MultiplyAdd {
    static constexpr int kOutputs = 4;
    static constexpr int kPoints = 6;
    static constexpr bool kIsNarrow = true;
    using Sums = int32x4_t;
    using Partial = int16x8x2_t;

    // An input is at most 127, so it is the same as a signed byte.
    static int8x16_t spread(const std::uint8_t* quad) {
        return vreinterpretq_s8_s32(vdupq_n_s32(load<std::int32_t>(quad)));
    }
    static int8x16_t weights(const std::int8_t* quads) { return vld1q_s8(quads); }
    static void add(Partial& partial, int8x16_t inputs, int8x16_t weights) {
        partial.val[0] = vmlal_s8(partial.val[0], vget_low_s8(inputs), vget_low_s8(weights));
        partial.val[1] = vmlal_high_s8(partial.val[1], inputs, weights);
    }
    static Sums widen(Partial partial) {
        return vpaddq_s32(vpaddlq_s16(partial.val[0]), vpaddlq_s16(partial.val[1]));
    }
};

#else

struct MultiplyAdd {
    static constexpr int kOutputs = 4;
    static constexpr int kPoints = 4;
    static constexpr bool kIsNarrow = true;
    using Sums [[gnu::vector_size(16)]] = std::int32_t;
    using Partial [[gnu::vector_size(16)]] = std::int16_t;
    /// The first and the second byte of each pair.
    struct Pairs {
        Partial firsts;
        Partial seconds;
    };

    static Pairs spread(const std::uint8_t* quad) {
        const auto bytes = Partial(Sums{} + load<std::int32_t>(quad));
        return {bytes & 0xFF, bytes >> 8};
    }
    static Pairs weights(const std::int8_t* quads) {
        const auto bytes = load<Partial>(quads);
        return {bytes << 8 >> 8, bytes >> 8};
    }
    static void add(Partial& partial, const Pairs& inputs, const Pairs& weights) {
        partial += inputs.firsts * weights.firsts + inputs.seconds * weights.seconds;
        pin(partial);
    }
    static Sums widen(Partial partial) {
        return (Sums(partial) << 16 >> 16) + (Sums(partial) >> 16);
    }
};

inline void pin(MultiplyAdd::Pairs& pairs) {
    pin(pairs.firsts);
    pin(pairs.seconds);
}

#endif

/// Two registers of outputs for each of several points.
using Partials = std::array<std::array<MultiplyAdd::Partial, 2>, MultiplyAdd::kPoints>;

/// Runs `MultiplyAdd::add` on registers alone, as a measure of the most that it can do. Returns the
/// number of products.
inline std::int64_t multiply_add_at_peak(int rounds) {
    const std::array<std::uint8_t, 4> quad{};
    const std::array<std::int8_t, 4 * MultiplyAdd::kOutputs> quads{};
    auto inputs = MultiplyAdd::spread(quad.data());
    auto weights = MultiplyAdd::weights(quads.data());
    pin(weights);
    Partials partials{};
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 32
        for (int i = 0; i < 2 * MultiplyAdd::kPoints; ++i) {
            pin(inputs);
            MultiplyAdd::add(partials[i / 2][i % 2], inputs, weights);
        }
    }
#pragma GCC unroll 32
    for (int i = 0; i < 2 * MultiplyAdd::kPoints; ++i) {
        MultiplyAdd::Sums sums = MultiplyAdd::widen(partials[i / 2][i % 2]);
        pin(sums);
    }
    return std::int64_t{rounds} * 2 * MultiplyAdd::kPoints * std::ssize(quads);
}

}  // namespace hayago::playout::HAYAGO_KERNEL
