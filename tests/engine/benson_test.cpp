#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

TEST(Benson, TwoEyesLive) {
    const Board board = diagram(R"(
        . . . . . .
        . . . . . .
        X X X X X .
        . X O . X . )");
    const PassAlive alive = pass_alive(board, Color::Black);
    EXPECT_EQ(alive.stones, board.stones(Color::Black));
    EXPECT_EQ(alive.territory, "A1 C1 D1"_pts);
    EXPECT_THAT(pass_alive(board, Color::White).stones, IsEmpty());
}

TEST(Benson, OneLongEyeIsNotEnough) {
    const Board board = diagram(R"(
        . . . . . .
        . . . . . .
        X X X X X .
        . . . . X . )");
    EXPECT_THAT(pass_alive(board, Color::Black).stones, IsEmpty());
}

TEST(Benson, AFalseEyeFallsWithTheStoneThatMakesIt) {
    const Board board = diagram(R"(
        . . . . . .
        . . . . . .
        X X X O . .
        . X . X . . )");
    EXPECT_THAT(pass_alive(board, Color::Black).stones, IsEmpty());
}

TEST(Benson, ChainsMayShareTheirEyes) {
    const Board board = diagram(R"(
        . . . . .
        X X . . .
        . X X . .
        X . X . . )");
    EXPECT_EQ(pass_alive(board, Color::Black).stones, board.stones(Color::Black));
}

TEST(Benson, SuicideCanEmptyAnEye) {
    const Board board = diagram(R"(
        . . . . . . .
        . . . . . . .
        X X X . . . .
        . . X X X . .
        O . X . X . . )");
    EXPECT_THAT(pass_alive(board, Color::Black).territory, ::testing::Contains("A1"_pt));
    EXPECT_THAT(pass_alive(board, Color::Black, Suicide::Allowed).stones, IsEmpty());
}

TEST(Benson, AnEmptyBoardHasNoTerritory) {
    EXPECT_THAT(pass_alive(Board{Size{2}}, Color::Black).territory, IsEmpty());
}

TEST(Benson, NoRunOfEnemyMovesCapturesAPassAliveStone) {
    std::mt19937 random{11};
    std::size_t stones_tested = 0;
    for (int round = 0; round < 200; ++round) {
        const Suicide suicide = round % 2 == 0 ? Suicide::Forbidden : Suicide::Allowed;
        Board board{Size{5}};
        for (int move = 0; move < 40; ++move) {
            board.play(
                random_move(move % 4 == 0 ? Color::White : Color::Black, board.size(), random));
        }
        const Board before = board;
        const PassAlive alive = pass_alive(board, Color::Black, suicide);
        for (int move = 0; move < 200; ++move) {
            board.play(random_move(Color::White, board.size(), random), suicide);
        }
        for (const Point stone : alive.stones) ASSERT_EQ(board.at(stone), Color::Black) << before;
        stones_tested += alive.stones.size();
    }
    EXPECT_GT(stones_tested, 500U);
}

}  // namespace
}  // namespace hayago
