#include <algorithm>

#include <gtest/gtest.h>

#include "tests/reading/variants.hpp"

namespace hayago::bench {
namespace {

Game after_turns(const Board& start, Color first, const std::vector<Point>& points) {
    Game game{start, first};
    for (const Point point : points) EXPECT_TRUE(game.play({game.to_move(), point}));
    return game;
}

void expect_solved(const Problem& problem, std::int64_t visits) {
    const Decision decision = player_with(visits).choose(problem.game);
    EXPECT_TRUE(problem.is_solved_by(decision)) << decision.move.value() << problem.game.board();
}

void expect_avoided(const Game& game, Point point) {
    for (const Problem& problem : variants_of({game, Problem::Task::Avoid, {point}})) {
        expect_solved(problem, 30);
    }
}

TEST(Ladders, StonesDoNotRunInOneThatWorks) {
    for (const int side : {9, 13, 19}) {
        const Board board = in_corner(Size{side}, R"(
            . . . X .
            . . X O .
            . X O O X
            . . X X .
            . . . . . )");
        expect_avoided(game_on(board, Color::White, 7.5), "E4"_pt);
    }
}

TEST(Ladders, StonesBesideThePathGiveNoFalseHope) {
    expect_avoided(after_turns(Board{Size{19}}, Color::White,
                               "D16 Q16 Q4 R14 R10 D5 E5 E4 K17 F4 C14 E6 F5 G5 F6 F7"_pts),
                   "G6"_pt);
}

TEST(Ladders, StonesThatHaveRunFarAreStillGivenUp) {
    Grid<std::optional<Color>> stones{Size{19}};
    for (const Point point : "D16 F7 E6 F5 G5 Q4"_pts) stones[point] = Color::Black;
    for (const Point point : "C10 R10 F6 C3 K3"_pts) stones[point] = Color::White;
    const std::vector<Point> ladder =
        "G6 H6 G7 G8 H7 J7 H8 H9 J8 K8 J9 J10 K9 L9 K10 K11 L10 M10 L11 L12 M11"_pts;
    for (const int length : {2, 6, 12, 20}) {
        expect_avoided(
            after_turns(Board{stones}, Color::White, {ladder.begin(), ladder.begin() + length}),
            ladder.at(length));
    }
}

TEST(Ladders, ABrokenOneIsNotChased) {
    expect_avoided(
        after_turns(Board{Size{19}}, Color::Black,
                    "D5 E5 E4 Q16 F4 Q4 E6 F5 G5 F6 F7 G6 H6 G7 G8 H7 J7 H8 H9 J8 K8 J9"_pts),
        "J10"_pt);
}

TEST(Ladders, StonesRunToABreakerAndTheHunterGoesOnWithoutOne) {
    const Board broken = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . O . .
        . . . . X . . . .
        . . . X O . . . .
        . . X O O X . . .
        . X O O X . . . .
        . . X X . . . . .
        . . . . . . . . . )");
    for (const Problem& problem : variants_of(game_on(broken, Color::White, 7.5), "F5"_pts)) {
        expect_solved(problem, 100);
    }
    const Board working = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . X . . . .
        . . . X O O . . .
        . . X O O X . . .
        . X O O X . . . .
        . . X X . . . . .
        . . . . . . . . . )");
    for (const Problem& problem : variants_of(game_on(working, Color::Black, 7.5), "G5"_pts)) {
        expect_solved(problem, 100);
    }
}

TEST(Ladders, ASingleForcingAtariIsNoBrokenLadder) {
    const Board board = diagram(R"(
        . . . . . . . . .
        . O . . X O . . .
        . O X O X . O . .
        . X X O X . . . .
        . O X X O O . . .
        . . O O O X O O .
        . X X . . X X X .
        . . O X X . . . .
        . . . . . . . . . )");
    const Snapshot seen = player_with(2).analyze(game_on(board, Color::White, 7.5));
    const Move atari{Color::White, "A6"_pt};
    EXPECT_GT(std::ranges::find(seen.candidates, atari, &Candidate::move)->prior, 0.05);
}

TEST(SlowLadders, GeneratedOnesAreReadOnEverySize) {
    for (int seed = 0; seed < 33; ++seed) {
        expect_solved(ladder_problem(Size{9 + seed % 11}, 1000 + seed), 50);
    }
}

}  // namespace
}  // namespace hayago::bench
