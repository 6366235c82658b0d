#pragma once

#include <cstdint>

#include <hayago/grid.hpp>
#include <hayago/move.hpp>

namespace hayago {

/// Spreads consecutive numbers over all 64 bits (the SplitMix64 finaliser).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value + 1) * 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
}

/// A position's hash is the XOR of its stones' keys, whatever the board's layout in memory.
[[nodiscard]] constexpr std::uint64_t zobrist_key(Color color, Point point) {
    const int stone = 2 * (point.row * Size::kMaxSide + point.col) + static_cast<int>(color);
    return scramble(static_cast<std::uint64_t>(stone));
}

}  // namespace hayago
