#include <gtest/gtest.h>

#include "tests/reading/variants.hpp"

namespace hayago::bench {
namespace {

/// How firmly the judge gives the stones of the side to move to their owner, from -1 to 1.
float survival_of_mover(const Game& game) {
    const Grid<float> ownership = Player{}.judge(game).ownership;
    const std::vector<Point> stones = game.board().stones(game.to_move());
    float sum = 0;
    for (const Point stone : stones) sum += ownership[stone];
    return (game.to_move() == Color::Black ? sum : -sum) / static_cast<float>(stones.size());
}

TEST(SlowCorners, TheLGroupIsDeadEvenIfItMovesFirst) {
    for (const int side : {11, 13, 19}) {
        const Board board = in_corner(Size{side}, R"(
            . X . . .
            . X X X X
            . O O O X
            . . . O X
            . . . . . )");
        for (const Problem& problem : variants_of(game_on(board, Color::White, 7.5))) {
            EXPECT_LT(survival_of_mover(problem.game), -0.5) << problem.game.board();
        }
    }
}

TEST(SlowCorners, ARoomierGroupIsNotCalledDead) {
    const Board board = in_corner(Size{13}, R"(
        . X . . . . .
        . X X X X X X
        O O O O O O X
        . . . . . O X
        . . . . . . . )");
    for (const Problem& problem : variants_of(game_on(board, Color::White, 7.5))) {
        EXPECT_GT(survival_of_mover(problem.game), 0.5) << problem.game.board();
    }
}

}  // namespace
}  // namespace hayago::bench
