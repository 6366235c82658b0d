// Boards as text.

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include <hayago/board.hpp>

#include "engine/board/ascii.hpp"

namespace hayago {
namespace {

char symbol_of(std::optional<Color> stone) {
    if (!stone) return '.';
    return *stone == Color::Black ? 'X' : 'O';
}

std::optional<Color> stone_of(char symbol) {
    switch (symbol) {
        case 'X': return Color::Black;
        case 'O': return Color::White;
        case '.': return std::nullopt;
        default:
            throw std::invalid_argument{std::string{"a diagram holds X, O and dots, not "} +
                                        symbol};
    }
}

/// The rows of points, without blanks, row numbers or lines of column letters.
std::vector<std::string> diagram_rows(std::string_view diagram) {
    std::vector<std::string> rows;
    std::istringstream lines{std::string{diagram}};
    for (std::string line; std::getline(lines, line);) {
        std::erase_if(line, [](char c) { return ascii::is_space(c) || ascii::is_digit(c); });
        if (!line.empty() && !line.starts_with("AB")) rows.push_back(line);
    }
    return rows;
}

}  // namespace

Board Board::from_diagram(std::string_view diagram) {
    const std::vector<std::string> rows = diagram_rows(diagram);
    if (rows.empty()) throw std::invalid_argument{"the diagram is empty"};
    const std::size_t width = rows.front().size();
    if (std::ranges::any_of(rows, [&](const std::string& row) { return row.size() != width; })) {
        throw std::invalid_argument{"the rows of the diagram differ in length"};
    }

    const Size size{static_cast<int>(width), static_cast<int>(rows.size())};
    Grid<std::optional<Color>> stones{size};
    for (const Point point : size.points()) {
        stones[point] = stone_of(rows[size.height - 1 - point.row][point.col]);
    }
    return Board{stones};
}

std::string Board::diagram() const {
    const auto [width, height] = size();
    std::string letters = "  ";
    for (int col = 0; col < width; ++col) letters += {' ', to_string(Point{col, 0}).front()};

    std::string text = letters + '\n';
    for (int row = height - 1; row >= 0; --row) {
        const std::string number = std::to_string(row + 1);
        text.append(2 - number.size(), ' ').append(number);
        for (int col = 0; col < width; ++col) text += {' ', symbol_of(at({col, row}))};
        text += ' ' + number + '\n';
    }
    return text + letters;
}

}  // namespace hayago
