#pragma once

#include "playout/katago/stones.hpp"

namespace hayago::playout::katago {

/// Ladders as KataGo's networks were taught them, which is not quite as ours reads them. A chain in
/// atari moves first, and one with two liberties second. Any ko saves it, but for a double one.
struct Ladders {
    Points caught;
    ByColor<Points> attacks;  ///< That work, on that colour's chains with two liberties.
};

[[nodiscard]] Ladders read_ladders(const Stones& stones, Size size);

}  // namespace hayago::playout::katago
