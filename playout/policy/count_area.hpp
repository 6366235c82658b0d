#pragma once

#include "playout/kernel/kernel.hpp"

namespace hayago::playout {

/// Fills in the result of a playout from its last position.
template <class Bits>
void count_area(const Bits& black_stones, const Bits& white_stones, const Bits& empty,
                Playout& playout) {
    const Bits black = black_stones.flooded(empty);
    const Bits white = white_stones.flooded(empty);
    playout.margin = black.count() - white.count();  // What both reach cancels.
    if (!playout.wants_owners) return;
    playout.owners.fill(0);
    (black - white).for_each([&](Cell cell) { playout.owners[cell] = 1; });
    (white - black).for_each([&](Cell cell) { playout.owners[cell] = -1; });
}

}  // namespace hayago::playout
