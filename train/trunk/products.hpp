#pragma once

// The two sums of products that a 3x3 convolution needs in training, for AVX2 or AVX-512.

#include <immintrin.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace hayago::train::trunk {

inline constexpr int kTaps = 9;
inline constexpr int kQuad = 4;    // Bytes that one instruction multiplies and sums in each lane.
inline constexpr int kGroup = 32;  // Channels that are worked on at once.
#ifdef __AVX512F__
inline constexpr int kLanes = 16;
inline constexpr int kTile = 9;  // Points or taps that are worked on at once.
#else
inline constexpr int kLanes = 8;
inline constexpr int kTile = 3;
#endif

/// An image holds each channel of each cell: the board's points, inside a border.
struct Grid {
    Grid(int height, int width, int channel_count)
        : points{height * width},
          channels{channel_count},
          image_size{((height + 2) * (width + 1) + 1) * channels} {
        for (int tap = 0; tap < kTaps; ++tap) {
            taps[tap] = ((tap / 3 - 1) * (width + 1) + tap % 3 - 1) * channels;
        }
        for (int point = 0; point < points; ++point) {
            places.push_back(((point / width + 1) * (width + 1) + point % width + 1) * channels);
        }
        places.resize((points + kTile - 1) / kTile * kTile, places.back());
    }

    int points;
    int channels;
    int image_size;
    std::array<int, kTaps> taps{};  ///< From a point to each of its neighbours.
    std::vector<int> places;        ///< Of each point in an image, and more to fill the last tile.
};

using Sums [[gnu::vector_size(4 * kLanes)]] = std::int32_t;
using Floats [[gnu::vector_size(4 * kLanes)]] = float;
using GroupSums = std::array<Sums, kGroup / kLanes>;

template <class Value>
Value load(const void* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Whether the processor has one instruction for a sum of products. If not it takes three, and two
/// products must fit in 16 bits.
enum class Vnni : bool { No, Yes };

/// Adds one quad of unsigned bytes, times a group of signed quads, to a group of sums.
template <Vnni kVnni>
void multiply_add(GroupSums& sums, const void* quad, const void* signed_quads) {
#pragma GCC unroll 4
    for (int part = 0; part < kGroup / kLanes; ++part) {
        const Sums* factors = static_cast<const Sums*>(signed_quads) + part;
#ifdef __AVX512F__
        const __m512i spread = _mm512_set1_epi32(load<std::int32_t>(quad));
        if constexpr (kVnni == Vnni::Yes) {
            asm("vpdpbusd %2, %1, %0" : "+v"(sums[part]) : "v"(spread), "v"(load<Sums>(factors)));
            continue;
        }
        const __m512i pairs = _mm512_maddubs_epi16(spread, load<__m512i>(factors));
        const __m512i quads = _mm512_madd_epi16(pairs, _mm512_set1_epi16(1));
#else
        // There is no register to spare for the factors, so the product reads them from memory.
        using Unaligned [[gnu::aligned(1), gnu::may_alias]] = Sums;
        __m256i pairs;
        asm("vpmaddubsw %2, %1, %0"
            : "=x"(pairs)
            : "x"(_mm256_set1_epi32(load<std::int32_t>(quad))),
              "m"(*reinterpret_cast<const Unaligned*>(factors)));
        const __m256i quads = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
#endif
        // Around intrinsics, GCC copies each sum to another register and back.
        asm("vpaddd %1, %0, %0" : "+v"(sums[part]) : "v"(quads));
    }
}

/// Sets a group of floats to `base + scales * sums`.
inline void store(float* floats, const GroupSums& sums, const float* scales, const float* base) {
#pragma GCC unroll 4
    for (int lane = 0; lane < kGroup; lane += kLanes) {
        const Floats values =
            load<Floats>(base + lane) +
            load<Floats>(scales + lane) * __builtin_convertvector(sums[lane / kLanes], Floats);
        std::memcpy(floats + lane, &values, sizeof values);
    }
}

/// `filters` are by group of outputs, tap, quad of inputs, output and input. `results` are by place
/// and output.
template <Vnni kVnni>
void convolve(const Grid& grid, const std::uint8_t* image, const std::int8_t* filters,
              const float* scales, const float* biases, float* results) {
    const int channels = grid.channels;
    for (int output = 0; output < channels; output += kGroup) {
        for (int point = 0; point < grid.points; point += kTile) {
            const int* places = &grid.places[point];
            const std::int8_t* quads = filters + output * kTaps * channels;
            std::array<GroupSums, kTile> sums{};
            for (const int tap : grid.taps) {
                for (const std::uint8_t* quad = image + tap; quad != image + tap + channels;
                     quad += kQuad, quads += kGroup * kQuad) {
#pragma GCC unroll 9
                    for (int i = 0; i < kTile; ++i) {
                        multiply_add<kVnni>(sums[i], quad + places[i], quads);
                    }
                }
            }
#pragma GCC unroll 9
            for (int i = 0; i < kTile; ++i) {
                store(results + (point + i) * channels + output, sums[i], scales + output,
                      biases + output);
            }
        }
    }
}

/// Adds to the filters' gradient, which is by tap, input and output. Each quad of the two images
/// holds four positions.
template <Vnni kVnni>
void correlate(const Grid& grid, const std::uint32_t* inputs, const std::uint32_t* errors,
               float scale, float* gradient) {
    const int channels = grid.channels;
    std::array<float, kGroup> scales{};
    scales.fill(scale);
    for (int output = 0; output < channels; output += kGroup) {
        for (int tile = 0; tile < channels * kTaps / kTile; ++tile) {
            const int input = tile % channels;
            const int tap = tile / channels * kTile;
            std::array<GroupSums, kTile> sums{};
            for (int point = 0; point < grid.points; ++point) {
                const int place = grid.places[point];
#pragma GCC unroll 9
                for (int i = 0; i < kTile; ++i) {
                    multiply_add<kVnni>(sums[i], inputs + input + place + grid.taps[tap + i],
                                        errors + place + output);
                }
            }
#pragma GCC unroll 9
            for (int i = 0; i < kTile; ++i) {
                float* row = gradient + ((tap + i) * channels + input) * channels + output;
                store(row, sums[i], scales.data(), row);
            }
        }
    }
}

}  // namespace hayago::train::trunk
