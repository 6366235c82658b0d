#pragma once

// Winograd's convolution, as in Lavin and Gray, "Fast Algorithms for Convolutional Neural
// Networks". The board is cut into square tiles. A tile with its border, and a 3x3 filter, are each
// turned into terms. Their products, term by term, then turn into the tile's sums.
//
// Our forms stay in integers, and so are exact. Terms of bytes fit in 16 bits. Sums on the way may
// wrap around in 32, but end as kGain times the plain convolution's.

#include <array>

#include "playout/tensor/both_ways.hpp"

namespace hayago::playout {

/// The three steps along one line of a tile with that side.
template <int Side>
struct Winograd;

/// 25 products for 9 points, where the plain way takes 81.
template <>
struct Winograd<3> {
    static constexpr int kTerms = 5;
    static constexpr int kGain = 6 * 6;

    static constexpr std::array<int, 5> of_filter(const std::array<int, 3>& taps) {
        const auto [a, b, c] = taps;
        return {3 * a, -3 * (a + b + c), b - a - c, a + 2 * b + 4 * c, 6 * c};
    }
    template <class Value>
    [[gnu::always_inline]] static std::array<Value, 5> of_points(
        const std::array<Value, 5>& points) {
        const auto& [a, b, c, d, e] = points;
        const Value slope = d - b;
        const Value rise = d - c;
        return {2 * (a - c) + slope, rise - 2 * b, rise + 2 * (b - c), slope, e - c - 2 * slope};
    }
    template <class Value>
    [[gnu::always_inline]] static std::array<Value, 3> sums(const std::array<Value, 5>& products) {
        const auto& [a, b, c, d, e] = products;
        const Value even = b + c;
        return {a + even + d, b - c + 2 * d, even + 4 * d + e};
    }
};

/// 36 products for 16 points, where the plain way takes 144.
template <>
struct Winograd<4> {
    static constexpr int kTerms = 6;
    static constexpr int kGain = 24 * 24;

    /// The last would not fit in 16 bits, so `sums` supplies a factor of 4.
    static constexpr std::array<int, 6> of_filter(const std::array<int, 3>& taps) {
        const auto [a, b, c] = taps;
        return {6 * a, -4 * (a + b + c), -4 * (a - b + c), a + 2 * b + 4 * c, a - 2 * b + 4 * c,
                6 * c};
    }
    template <class Value>
    [[gnu::always_inline]] static std::array<Value, 6> of_points(
        const std::array<Value, 6>& points) {
        const auto& [a, b, c, d, e, f] = points;
        const Value even = e - 4 * c;
        const Value odd = d - 4 * b;
        const Value rise = e - c;
        const Value slope = d - b;
        return {4 * (a - c) + rise, even + odd,       even - odd,
                rise + 2 * slope,   rise - 2 * slope, f - d - 4 * slope};
    }
    template <class Value>
    [[gnu::always_inline]] static std::array<Value, 4> sums(const std::array<Value, 6>& products) {
        const auto& [a, b, c, d, e, f] = products;
        const Value near_even = b + c;
        const Value near_odd = b - c;
        const Value far_even = d + e;
        const Value far_odd = 2 * (d - e);
        return {a + near_even + far_even, near_odd + far_odd, near_even + 4 * far_even,
                near_odd + 4 * (far_odd + f)};
    }
};

}  // namespace hayago::playout
