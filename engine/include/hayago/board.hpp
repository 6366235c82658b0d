#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/grid.hpp>
#include <hayago/move.hpp>

namespace hayago {

/// Why a move was refused.
enum class Illegal : std::uint8_t { OffBoard, Occupied, Suicide, Ko, Superko, OutOfTurn, GameOver };

[[nodiscard]] std::string to_string(Illegal reason);

/// What a move did: true if it was played. A refused move changes nothing.
struct PlayResult {
    std::optional<Illegal> illegal;
    std::vector<Point> captured;  ///< After a suicide, the mover's own stones.

    explicit operator bool() const { return !illegal.has_value(); }
};

/// A maximal connected set of stones of one colour.
struct Chain {
    Color color = Color::Black;
    std::vector<Point> stones;
    std::vector<Point> liberties;
};

/// Whether a chain of two or more stones may kill itself. A single stone never may.
enum class Suicide : std::uint8_t { Forbidden, Allowed };

/// Stones on a grid, with captures and simple ko. A value: copy it to keep a position.
///
/// Every chain has a liberty. Turns, superko and prisoners are left to Game.
/// A board that has been moved from may only be assigned to or destroyed.
class Board {
public:
    /// Throws std::invalid_argument unless `size.is_supported()`.
    explicit Board(Size size);
    /// Throws std::invalid_argument if a chain has no liberty.
    explicit Board(const Grid<std::optional<Color>>& stones);
    /// Reads rows of `X` (Black), `O` (White) and `.`, top row first; blanks are ignored, and
    /// so are the coordinates that `diagram` adds. Throws std::invalid_argument on anything else.
    [[nodiscard]] static Board from_diagram(std::string_view diagram);

    Board(const Board& other);
    Board(Board&& other) noexcept;
    Board& operator=(const Board& other);
    Board& operator=(Board&& other) noexcept;
    ~Board();

    /// Why `move` cannot be played, or nothing if it can.
    [[nodiscard]] std::optional<Illegal> check(Move move,
                                               Suicide suicide = Suicide::Forbidden) const;
    PlayResult play(Move move, Suicide suicide = Suicide::Forbidden);
    /// Every point where `check` lets `color` play, in reading order. A pass is always legal.
    [[nodiscard]] std::vector<Point> legal_moves(Color color,
                                                 Suicide suicide = Suicide::Forbidden) const;
    /// Whether `point` is one that a playout leaves empty for `color`: it has only that colour's
    /// stones on its sides, and at most one enemy stone on its diagonals, or none on the edge.
    [[nodiscard]] bool is_eye(Color color, Point point) const;

    [[nodiscard]] Size size() const;
    /// The stone on `point`: none if it is empty or off the board.
    [[nodiscard]] std::optional<Color> at(Point point) const;
    [[nodiscard]] Grid<std::optional<Color>> grid() const;
    /// Lists of points are in reading order, here and in Chain and PlayResult.
    [[nodiscard]] std::vector<Point> stones(Color color) const;
    [[nodiscard]] std::optional<Chain> chain_at(Point point) const;
    [[nodiscard]] std::vector<Chain> chains() const;
    /// The one move that simple ko forbids now, if any.
    [[nodiscard]] std::optional<Move> ko() const;
    /// A hash of the stones alone. Its values may change between releases.
    [[nodiscard]] std::uint64_t hash() const;
    /// What that would be after a move that `check` allows, with suicide.
    [[nodiscard]] std::uint64_t hash_after(Move move) const;
    /// The stones as text, with coordinates.
    [[nodiscard]] std::string diagram() const;

    /// Compares size and stones, not ko.
    friend bool operator==(const Board& left, const Board& right);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace hayago
