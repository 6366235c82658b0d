#include "playout/core/position.hpp"

namespace hayago::playout {

Position::Position(const Board& board, Color mover, std::span<const Move> history)
    : size{board.size()}, layout{Layout::holding(size)}, to_move{mover}, hash{board.hash()} {
    for (const Color color : {Color::Black, Color::White}) {
        for (const Point point : board.stones(color)) stones[color].push_back(layout.cell(point));
    }
    if (const auto banned = board.ko(); banned && banned->color == mover) {
        ko = cell_of(layout, *banned);
    }
    for (const Move move : history.last(std::min(history.size(), recent.cells.size()))) {
        recent.push(cell_of(layout, move));
    }
    // The mover is asked to play twice running, as if the opponent had passed.
    if (!history.empty() && history.back().color == mover) recent.push(Cell::none());
}

}  // namespace hayago::playout
