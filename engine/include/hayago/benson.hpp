#pragma once

#include <vector>

#include <hayago/board.hpp>

namespace hayago {

/// What a player keeps even by passing for ever. Both lists are in reading order.
struct PassAlive {
    std::vector<Point> stones;
    /// Points enclosed by those stones where the opponent has no room for two eyes. Any stones
    /// on them are the opponent's, and dead.
    std::vector<Point> territory;
};

/// Benson's algorithm. Suicide matters because it lets an attacker empty an eye and start again.
[[nodiscard]] PassAlive pass_alive(const Board& board, Color color,
                                   Suicide suicide = Suicide::Forbidden);

}  // namespace hayago
