#include <gtest/gtest.h>

#include "playout/kernel/kernel.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

MoveTactics tactics_of(const Board& board, Color color, Point point) {
    const Position position{board, color};
    const auto board_reader = kernel(best_kernel()).board_reader(board.size());
    board_reader->set_root(position);
    BoardFacts facts;
    board_reader->read_board(facts);
    return board_reader->read(position.layout.cell(point));
}

TEST(Ladder, WorksOnlyFromTheSideThatKeepsThePreyAtTwoLiberties) {
    const Board board = diagram(R"(
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        X O . . . . .
        . X X . . . .
        . . . . . . . )");
    EXPECT_TRUE(tactics_of(board, Color::Black, "B4"_pt).traps);
    EXPECT_FALSE(tactics_of(board, Color::Black, "C3"_pt).traps);
}

TEST(Ladder, RunningFromAWorkingLadderIsSeenToFail) {
    const Board board = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . X . . . . . .
        . X O . . . . . .
        . . X X . . . . .
        . . . . . . . . . )");
    const MoveTactics run = tactics_of(board, Color::White, "D3"_pt);
    EXPECT_EQ(run.rescued, 1);
    EXPECT_TRUE(run.laddered);
}

TEST(Ladder, AStoneInItsPathBreaksIt) {
    const Board board = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . O . .
        . . . . . . . . .
        . . . . . . . . .
        . . X . . . . . .
        . X O . . . . . .
        . . X X . . . . .
        . . . . . . . . . )");
    EXPECT_FALSE(tactics_of(board, Color::White, "D3"_pt).laddered);
}

TEST(Ladder, ThePreyEscapesByTakingAHunterInAtari) {
    const Board board = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . O X . . . . . .
        . X O . . . . . .
        . . X X . . . . .
        . . . . . . . . . )");
    EXPECT_FALSE(tactics_of(board, Color::White, "D3"_pt).laddered);
}

// The atari from the wrong side runs into a ko, which must not use up the whole reading.
TEST(Ladder, AKoDownOneBranchDoesNotHideTheOther) {
    const Board board = diagram(R"(
        . . . . . .
        . . . . . .
        . . . . . .
        . . . . X . )");
    EXPECT_TRUE(tactics_of(board, Color::White, "D1"_pt).laddered);
}

TEST(Snapback, TheThrowInTrapsAndTakingItIsSelfAtari) {
    Board board = diagram(R"(
        . . . . .
        X X X . .
        O O O X .
        . . O X . )");
    const MoveTactics throw_in = tactics_of(board, Color::Black, "B1"_pt);
    EXPECT_EQ(throw_in.self_atari, SelfAtari::ThrowIn);
    EXPECT_TRUE(throw_in.traps);
    board.play({Color::Black, "B1"_pt});
    EXPECT_EQ(tactics_of(board, Color::White, "A1"_pt).self_atari, SelfAtari::Snapback);
}

TEST(SelfAtari, TakingAKoIsNotOne) {
    const Board board = diagram(R"(
        . X O .
        X O . O
        . X O . )");
    const MoveTactics take = tactics_of(board, Color::Black, "C2"_pt);
    EXPECT_EQ(take.captured, 1);
    EXPECT_EQ(take.self_atari, SelfAtari::None);
}

TEST(SelfAtari, FourStonesAreASacrificeOnlyInADeadShape) {
    const Board board = diagram(R"(
        X X X X X .
        O O O O O X
        O O . O O X
        . X X X O X )");
    EXPECT_EQ(tactics_of(board, Color::Black, "C2"_pt).self_atari, SelfAtari::Sacrifice);
    EXPECT_EQ(tactics_of(board, Color::Black, "A1"_pt).self_atari, SelfAtari::Ruinous);
}

TEST(Nakade, TheCenterOfABulkyFiveIsVitalToBothSides) {
    const Board board = diagram(R"(
        X X X X X .
        O O O O X X
        . . O O O X
        . . . O O X )");
    for (const Color color : {Color::Black, Color::White}) {
        for (const Point point : "A1 A2 B1 B2 C1"_pts) {
            EXPECT_EQ(tactics_of(board, color, point).vital_point, point == "B1"_pt) << point;
        }
    }
}

}  // namespace
}  // namespace hayago::playout
