#pragma once

#include <algorithm>
#include <optional>

#include <hayago/game.hpp>

// What the search, the judge and the player all ask about the game so far.
namespace hayago::playout {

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
