#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <hayago/board.hpp>

#include "engine/cell.hpp"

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

}  // namespace hayago::playout
