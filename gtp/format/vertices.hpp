#pragma once

#include <span>
#include <string>

#include <hayago/move.hpp>

namespace hayago::gtp {

/// "D4" or "pass".
[[nodiscard]] std::string vertex(const Move& move);
/// These two put single spaces between the vertices.
[[nodiscard]] std::string vertices(std::span<const Move> moves);
[[nodiscard]] std::string vertices(std::span<const Point> points);

/// Black's lead to a tenth of a point: "B+2.5", "W+31.0" or "0".
[[nodiscard]] std::string estimate_text(double margin);

}  // namespace hayago::gtp
