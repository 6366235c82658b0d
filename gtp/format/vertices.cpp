#include "gtp/format/vertices.hpp"

#include <cmath>

#include <fmt/core.h>

namespace hayago::gtp {

std::string vertex(const Move& move) { return move.point ? to_string(*move.point) : "pass"; }

std::string vertices(std::span<const Move> moves) {
    std::string text;
    for (const Move& move : moves) text.append(text.empty() ? "" : " ").append(vertex(move));
    return text;
}

std::string vertices(std::span<const Point> points) {
    std::string text;
    for (const Point point : points) text.append(text.empty() ? "" : " ").append(to_string(point));
    return text;
}

std::string estimate_text(double margin) {
    if (std::abs(margin) < 0.05) return "0";
    return fmt::format("{}+{:.1f}", margin > 0 ? 'B' : 'W', std::abs(margin));
}

}  // namespace hayago::gtp
