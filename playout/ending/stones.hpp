#pragma once

#include <algorithm>
#include <span>

#include <hayago/game.hpp>

// Small questions about stones that the whole of this folder asks.
namespace hayago::playout {

/// Turns a value that is positive for Black into one that is positive for `color`, and back.
[[nodiscard]] constexpr float sign_for(Color color) { return color == Color::Black ? 1.F : -1.F; }

/// Zero if there are no points.
[[nodiscard]] inline float mean_over(std::span<const Point> points, const Grid<float>& values) {
    float sum = 0;
    for (const Point point : points) sum += values[point];
    return points.empty() ? 0 : sum / static_cast<float>(points.size());
}

/// Whether a legal `move` would capture nothing and leave its own chain with one liberty.
[[nodiscard]] inline bool is_self_atari(Board board, Move move) {
    const PlayResult result = board.play(move);
    return result && move.point && result.captured.empty() &&
           board.chain_at(*move.point)->liberties.size() == 1;
}

[[nodiscard]] inline bool opponent_has_passed(const Game& game, Color mover) {
    return !game.moves().empty() && game.moves().back() == Move::pass(opponent(mover));
}

/// The stones played so far, for each point of the board. Most games end between 0.6 and 0.8.
[[nodiscard]] inline double game_progress(const Game& game) {
    const auto empty = std::ranges::count(game.board().grid(), std::optional<Color>{});
    const int captured = game.prisoners(Color::Black) + game.prisoners(Color::White);
    return 1 + static_cast<double>(captured - empty) / game.size().area();
}

}  // namespace hayago::playout
