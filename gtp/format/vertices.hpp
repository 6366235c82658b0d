#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <hayago/grid.hpp>

namespace hayago::gtp {

/// Reads "D4", "pass", or KataGo's "(3,15)", which counts from zero at the top left. The point may
/// lie off the board.
[[nodiscard]] std::optional<Move> parse_move(Color color, std::string_view text, Size size);

/// "D4" or "pass".
[[nodiscard]] std::string vertex(const Move& move);
[[nodiscard]] std::string vertex_or_resign(const std::optional<Move>& move);
/// These two put single spaces between the vertices.
[[nodiscard]] std::string vertices(std::span<const Move> moves);
[[nodiscard]] std::string vertices(std::span<const Point> points);

/// Black's lead to a tenth of a point: "B+2.5", "W+31.0" or "0".
[[nodiscard]] std::string estimate_text(double margin);

}  // namespace hayago::gtp
