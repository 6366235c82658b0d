#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hayago/board.hpp>
#include <hayago/game.hpp>
#include <hayago/move.hpp>

#include "engine/board/cell.hpp"

namespace hayago::playout {

inline constexpr int kMaxPoints = Size::kMaxSide * Size::kMaxSide;

/// The last few moves, the latest first. A pass, or a move never made, is no cell.
struct RecentMoves {
    std::array<Cell, 4> cells{};

    void push(Cell cell) { cells = {cell, cells[0], cells[1], cells[2]}; }
};

/// A position in the terms of its size class, for a kernel to start from.
struct Position {
    /// `history` is the moves that led here, as far as they are known.
    Position(const Board& board, Color mover, std::span<const Move> history = {});

    Size size;
    Layout layout;
    Color to_move;
    ByColor<std::vector<Cell>> stones;
    Cell ko;  ///< Forbidden to the side to move.
    RecentMoves recent;
    std::uint64_t hash;
};

[[nodiscard]] inline Cell cell_of(Layout layout, Move move) {
    return move.point ? layout.cell(*move.point) : Cell::none();
}

[[nodiscard]] inline Move move_at(Layout layout, Color color, Cell cell) {
    return cell.is_none() ? Move::pass(color) : Move{color, layout.point(cell)};
}

[[nodiscard]] constexpr Point operator-(Point to, Point from) {
    return {to.col - from.col, to.row - from.row};
}

[[nodiscard]] constexpr Point operator+(Point from, Point offset) {
    return {from.col + offset.col, from.row + offset.row};
}

inline constexpr int kSymmetries = 8;

/// An offset under one of the rotations and reflections of a square. Number 0 changes nothing.
[[nodiscard]] constexpr Point transformed(Point offset, int symmetry) {
    if ((symmetry & 1) != 0) offset.col = -offset.col;
    if ((symmetry & 2) != 0) offset.row = -offset.row;
    return (symmetry & 4) != 0 ? Point{offset.row, offset.col} : offset;
}

/// Turns a value that is positive for Black into one that is positive for `color`, and back.
[[nodiscard]] constexpr float sign_for(Color color) { return color == Color::Black ? 1.F : -1.F; }

[[nodiscard]] inline bool opponent_has_passed(const Game& game, Color mover) {
    return !game.moves().empty() && game.moves().back() == Move::pass(opponent(mover));
}

/// Whether they are still on the board or not.
[[nodiscard]] inline int stones_played(const Game& game, Color color) {
    return static_cast<int>(std::ranges::count(game.board().grid(), std::optional{color})) +
           game.prisoners(opponent(color));
}

/// By how much Black's lead in area exceeds that in territory: a point for each stone played.
[[nodiscard]] inline int black_surplus_of_stones(const Game& game) {
    return stones_played(game, Color::Black) - stones_played(game, Color::White);
}

/// The stones played so far, for each point of the board. Most games end between 0.6 and 0.8.
[[nodiscard]] inline double game_progress(const Game& game) {
    const int stones = stones_played(game, Color::Black) + stones_played(game, Color::White);
    return static_cast<double>(stones) / game.size().area();
}

}  // namespace hayago::playout
