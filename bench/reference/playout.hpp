#pragma once

#include <algorithm>
#include <vector>

#include "bench/reference/board.hpp"
#include "playout/core/random.hpp"

// The standard playout at its plainest.
namespace hayago {

[[nodiscard]] inline bool is_eye(const ReferenceBoard& board, Color color, Point point) {
    const std::vector<Point> sides = board.size().neighbors(point);
    int flaws = sides.size() < 4 ? 1 : 0;
    for (const Point step : {Point{-1, -1}, Point{-1, 1}, Point{1, -1}, Point{1, 1}}) {
        const Point diagonal{point.col + step.col, point.row + step.row};
        flaws += board.size().contains(diagonal) && board.at(diagonal) == opponent(color) ? 1 : 0;
    }
    return flaws <= 1 &&
           std::ranges::all_of(sides, [&](Point side) { return board.at(side) == color; });
}

[[nodiscard]] inline bool playout_may_play(const ReferenceBoard& board, Color color, Point point) {
    return !board.at(point) && !is_eye(board, color, point) && !board.check({color, point});
}

[[nodiscard]] inline Move random_move(const ReferenceBoard& board, Color color,
                                      playout::Random& random) {
    for (std::vector<Point> untried = board.size().points(); !untried.empty(); untried.pop_back()) {
        std::swap(untried[random.below(untried.size())], untried.back());
        if (playout_may_play(board, color, untried.back())) return {color, untried.back()};
    }
    return Move::pass(color);
}

/// Plays to the end, Black first. Returns the number of moves.
inline int play_to_the_end(ReferenceBoard& board, playout::Random& random) {
    int moves = 0;
    for (int passes = 0; passes < 2 && moves < 3 * board.size().area(); ++moves) {
        const Move move = random_move(board, moves % 2 == 0 ? Color::Black : Color::White, random);
        passes = move.is_pass() ? passes + 1 : 0;
        board.play(move);
    }
    return moves;
}

}  // namespace hayago
