#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <hayago/move.hpp>

namespace hayago::playout {

/// The eight neighbours of a point: the four sides, then the four diagonals.
inline constexpr std::array<Point, 8> kAround{
    {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

[[nodiscard]] constexpr int direction_of(Point offset) {
    constexpr std::array kDirections{4, 0, 5, 1, -1, 2, 6, 3, 7};
    return kDirections[3 * offset.row + offset.col + 4];
}
/// The direction of kAround that points the other way.
[[nodiscard]] constexpr int opposite(int direction) { return direction ^ 3; }
[[nodiscard]] constexpr bool is_diagonal(int direction) { return direction >= 4; }

/// What lies at one neighbour. A diagonal is one of the first three, and Empty off the board.
enum class Neighbor : std::uint8_t { Empty, Black, White, BlackInAtari, WhiteInAtari, Edge };

/// How many of a point's four sides are of `kind`.
[[nodiscard]] constexpr int count_sides(const std::array<Neighbor, 8>& around, Neighbor kind) {
    return static_cast<int>(std::count(around.begin(), around.begin() + 4, kind));
}

/// The 3x3 shape around an empty point, as a number with one digit for each neighbour. A change
/// to one neighbour is therefore one addition.
struct ShapeCode {
    static constexpr std::array<int, 8> kPlace{1, 6, 36, 216, 1296, 3888, 11664, 34992};
    static constexpr unsigned kCount = 104976;
    /// What a digit gains when its stone falls into atari.
    static constexpr int kAtari = 2;

    unsigned value = 0;

    [[nodiscard]] static constexpr int digit_of(Color color) { return 1 + static_cast<int>(color); }

    [[nodiscard]] static constexpr ShapeCode of(const std::array<Neighbor, 8>& neighbors) {
        ShapeCode code;
        for (int i = 0; i < 8; ++i) code.value += static_cast<int>(neighbors[i]) * kPlace[i];
        return code;
    }
    [[nodiscard]] constexpr std::array<Neighbor, 8> neighbors() const {
        std::array<Neighbor, 8> digits{};
        int rest = static_cast<int>(value);
        for (int i = 0; i < 8; ++i) {
            const int radix = is_diagonal(i) ? 3 : 6;
            digits[i] = static_cast<Neighbor>(rest % radix);
            rest /= radix;
        }
        return digits;
    }
};

}  // namespace hayago::playout
