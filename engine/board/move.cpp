#include <hayago/move.hpp>

#include <charconv>

#include <hayago/grid.hpp>

#include "engine/board/ascii.hpp"

namespace hayago {
namespace {

constexpr std::string_view kColumnLetters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
constexpr Size kLargestBoard{Size::kMaxSide};

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
    const std::string name = ascii::to_lower(text);
    if (name == "b" || name == "black") return Color::Black;
    if (name == "w" || name == "white") return Color::White;
    return std::nullopt;
}

std::optional<Point> parse_point(std::string_view text) {
    if (text.size() < 2 || !ascii::is_digit(text[1])) return std::nullopt;
    const std::size_t col = ascii::to_lower(kColumnLetters).find(ascii::to_lower(text[0]));
    if (col == std::string::npos) return std::nullopt;

    int number = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(&text[1], end, number).ptr != end) return std::nullopt;
    const Point point{static_cast<int>(col), number - 1};
    if (!kLargestBoard.contains(point)) return std::nullopt;
    return point;
}

std::string to_string(Color color) { return color == Color::Black ? "black" : "white"; }

std::string to_string(Point point) {
    if (!kLargestBoard.contains(point)) {
        return '(' + std::to_string(point.col) + ", " + std::to_string(point.row) + ')';
    }
    return kColumnLetters[point.col] + std::to_string(point.row + 1);
}

std::string to_string(Move move) {
    return to_string(move.color) + ' ' + (move.point ? to_string(*move.point) : "pass");
}

}  // namespace hayago
