#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hayago {

enum class Color : std::uint8_t { Black, White };

[[nodiscard]] constexpr Color opponent(Color color) {
    return static_cast<Color>(static_cast<std::uint8_t>(color) ^ 1U);
}

/// An intersection, counted from zero at the bottom left: A1 is {0, 0}. It may lie off the board.
struct Point {
    int col = 0;
    int row = 0;

    friend constexpr auto operator<=>(Point, Point) = default;
};

/// A stone played, or a pass. Resigning is not a move.
struct Move {
    Color color = Color::Black;
    std::optional<Point> point;  ///< Empty for a pass.

    [[nodiscard]] static constexpr Move pass(Color color) { return {color, std::nullopt}; }
    [[nodiscard]] constexpr bool is_pass() const { return !point.has_value(); }
    friend constexpr bool operator==(const Move&, const Move&) = default;
};

/// Reads "b", "w", "black" or "white", in either case.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);
/// Reads "A1" to "Z25", in either case. There is no column I.
[[nodiscard]] std::optional<Point> parse_point(std::string_view text);

[[nodiscard]] std::string to_string(Color color);  ///< "black" or "white".
[[nodiscard]] std::string to_string(Point point);  ///< Such as "D4".
[[nodiscard]] std::string to_string(Move move);    ///< Such as "black D4" or "white pass".

}  // namespace hayago
