#pragma once

// Winograd's convolution in floats, as in Lavin and Gray, "Fast Algorithms for Convolutional Neural
// Networks". Along one line, six points and three taps each turn into six terms, whose products
// turn into four sums.
//
// The terms are values of polynomials at 0, at plus and minus kNear and kFar, and at infinity. The
// last counts only in the last sum. So without it the same filters serve a tile of three, and tiles
// of three and four cover any line but the shortest with nothing to spare.

#include <array>

namespace hayago::playout::tensor {

inline constexpr int kTermsInLine = 6;
inline constexpr int kTerms = kTermsInLine * kTermsInLine;

/// The textbook's 1 and 2 give four times the error.
inline constexpr float kNear = 0.65F;
inline constexpr float kFar = 1 / kNear;
inline constexpr float kNearSquared = kNear * kNear;
inline constexpr float kFarSquared = kFar * kFar;

/// The share of each tap in each term.
inline constexpr std::array<std::array<float, 3>, kTermsInLine> kTermsOfTaps = [] {
    const auto at = [](float x) {
        const float divisor = 2 * x * x * (x * x - 1 / (x * x));
        return std::array{1 / divisor, x / divisor, x * x / divisor};
    };
    return std::array<std::array<float, 3>, kTermsInLine>{
        {{1, 0, 0}, at(kNear), at(-kNear), at(kFar), at(-kFar), {0, 0, 1}}};
}();

template <class Value>
[[gnu::always_inline]] inline std::array<Value, 6> terms_of_points(
    const std::array<Value, 6>& points) {
    const auto& [a, b, c, d, e, f] = points;
    const Value near_even = e - kFarSquared * c;
    const Value near_odd = d - kFarSquared * b;
    const Value far_even = e - kNearSquared * c;
    const Value far_odd = d - kNearSquared * b;
    return {a + e - (kNearSquared + kFarSquared) * c,
            near_even + kNear * near_odd,
            near_even - kNear * near_odd,
            far_even + kFar * far_odd,
            far_even - kFar * far_odd,
            b + f - (kNearSquared + kFarSquared) * d};
}

template <class Value>
[[gnu::always_inline]] inline std::array<Value, 4> sums_of_products(
    const std::array<Value, 6>& products) {
    const auto& [a, b, c, d, e, f] = products;
    const Value near_even = b + c;
    const Value near_odd = b - c;
    const Value far_even = d + e;
    const Value far_odd = d - e;
    return {a + near_even + far_even, kNear * near_odd + kFar * far_odd,
            kNearSquared * near_even + kFarSquared * far_even,
            f + kNear * kNearSquared * near_odd + kFar * kFarSquared * far_odd};
}

}  // namespace hayago::playout::tensor
