#pragma once

#include <span>

#include "engine/board/chain_board.hpp"
#include "playout/core/position.hpp"

namespace hayago::playout {

template <class Bits>
[[nodiscard]] ChainBoard<Bits> set_up(const Position& position) {
    ChainBoard<Bits> board{position.size};
    for (const Color color : {Color::Black, Color::White}) {
        for (const Cell cell : position.stones[color]) board.play(color, cell);
    }
    board.set_ko(position.to_move, position.ko);
    return board;
}

/// Plays a line on a board or a policy, `mover` first. Returns the side to move after it.
template <class Playable>
Color play_line(Playable& game, Color mover, std::span<const Cell> line) {
    for (const Cell cell : line) {
        if (cell.is_none()) {
            game.pass(mover);
        } else {
            game.play(mover, cell);
        }
        mover = opponent(mover);
    }
    return mover;
}

}  // namespace hayago::playout
