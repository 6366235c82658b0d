#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include <hayago/game.hpp>

namespace hayago {

/// The opponent that tests a clock best: it never resigns, and passes only when it would have to
/// fill its own eyes.
class RandomMover {
public:
    explicit RandomMover(std::uint32_t seed = 1) : random_{seed} {}

    [[nodiscard]] Move choose(const Game& game, Color color) {
        std::vector<Point> points = game.size().points();
        std::ranges::shuffle(points, random_);
        for (const Point point : points) {
            const Move move{color, point};
            if (!game.check(move, Enforce::Position) && !fills_eye(game.board(), move)) return move;
        }
        return Move::pass(color);
    }

private:
    static bool fills_eye(const Board& board, const Move& move) {
        return std::ranges::all_of(board.size().neighbors(*move.point),
                                   [&](Point beside) { return board.at(beside) == move.color; });
    }

    std::mt19937 random_;
};

}  // namespace hayago
