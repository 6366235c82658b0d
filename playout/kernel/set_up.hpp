#pragma once

#include "engine/chain_board.hpp"
#include "playout/position.hpp"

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

}  // namespace hayago::playout
