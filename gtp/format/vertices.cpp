#include "gtp/format/vertices.hpp"

#include <cmath>

#include <fmt/core.h>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp {

std::optional<Move> parse_move(Color color, std::string_view text, Size size) {
    text = trim(text);
    if (lower_case(text) == "pass") return Move::pass(color);
    std::optional<Point> point = parse_point(text);
    if (const std::size_t comma = text.find(',');
        text.starts_with('(') && text.ends_with(')') && comma < text.size()) {
        const std::int64_t x = parse_integer(trim(text.substr(1, comma - 1))).value_or(-1);
        const std::int64_t y =
            parse_integer(trim(text.substr(comma + 1, text.size() - comma - 2))).value_or(-1);
        if (x >= 0 && x < size.width && y >= 0 && y < size.height) {
            point = Point{static_cast<int>(x), size.height - 1 - static_cast<int>(y)};
        }
    }
    return point ? std::optional{Move{color, point}} : std::nullopt;
}

std::string vertex(const Move& move) { return move.point ? to_string(*move.point) : "pass"; }

std::string vertex_or_resign(const std::optional<Move>& move) {
    return move ? vertex(*move) : "resign";
}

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
