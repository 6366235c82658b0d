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

}  // namespace hayago::playout
