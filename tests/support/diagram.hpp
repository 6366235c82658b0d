#pragma once

#include <cstddef>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/board.hpp>

// Writing positions in tests as Go players do, and printing them when a test fails.
namespace hayago {

inline Point operator""_pt(const char* text, std::size_t length) {
    if (const auto point = parse_point({text, length})) return *point;
    throw std::invalid_argument{std::string{"not a point: "} + text};
}

/// "A1 B2 C3"_pts.
inline std::vector<Point> operator""_pts(const char* text, std::size_t length) {
    std::vector<Point> points;
    std::istringstream words{std::string{text, length}};
    for (std::string word; words >> word;) {
        points.push_back(operator""_pt(word.c_str(), word.size()));
    }
    return points;
}

inline Board diagram(std::string_view rows) { return Board::from_diagram(rows); }

inline std::ostream& operator<<(std::ostream& out, Color color) { return out << to_string(color); }
inline std::ostream& operator<<(std::ostream& out, Point point) { return out << to_string(point); }
inline std::ostream& operator<<(std::ostream& out, Move move) { return out << to_string(move); }
inline std::ostream& operator<<(std::ostream& out, Size size) { return out << to_string(size); }
inline std::ostream& operator<<(std::ostream& out, Illegal why) { return out << to_string(why); }
inline std::ostream& operator<<(std::ostream& out, const Board& board) {
    return out << '\n' << board.diagram() << '\n';
}

}  // namespace hayago
