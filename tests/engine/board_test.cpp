#include "engine/board/chain_board.hpp"
#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

TEST(Coordinates, ColumnsSkipTheLetterI) {
    EXPECT_EQ(parse_point("H1"), (Point{7, 0}));
    EXPECT_EQ(parse_point("j1"), (Point{8, 0}));
    for (const Point point : Size{25}.points()) EXPECT_EQ(parse_point(to_string(point)), point);
}

TEST(Coordinates, AnythingElseIsNotAPoint) {
    for (const char* text :
         {"", "A", "I5", "A0", "A26", "A-1", "A1x", "11", "A99999999999", "pass"}) {
        EXPECT_EQ(parse_point(text), std::nullopt) << text;
    }
}

TEST(Coordinates, ColorsAreReadInEitherCase) {
    EXPECT_EQ(parse_color("B"), Color::Black);
    EXPECT_EQ(parse_color("White"), Color::White);
    EXPECT_EQ(parse_color("wh"), std::nullopt);
}

TEST(ChainBoard, ARecountFindsAChainThatWasLeftWithNoLiberty) {
    constexpr Layout kLayout = Bitboard<9>::kLayout;
    ChainBoard<Bitboard<9>> board{Size{3}};
    board.play(Color::White, kLayout.cell("A2"_pt));
    board.play(Color::White, kLayout.cell("B1"_pt));
    EXPECT_TRUE(board.matches_recount());
    board.play(Color::Black, kLayout.cell("A1"_pt));
    EXPECT_FALSE(board.matches_recount());
    board.remove_chain(Color::Black, kLayout.cell("A1"_pt));
    EXPECT_TRUE(board.matches_recount());
}

TEST(Board, SidesRunFromTwoToTwentyFive) {
    EXPECT_EQ((Board{Size{2, 25}}.size()), (Size{2, 25}));
    EXPECT_THROW(Board{Size{1}}, std::invalid_argument);
    EXPECT_THROW((Board{Size{9, 26}}), std::invalid_argument);
    EXPECT_THROW(Game{Size{-3}}, std::invalid_argument);
}

TEST(Board, AChainKnowsItsStonesAndLiberties) {
    const Board board = diagram(R"(
        . X . .
        O X X .
        . O . X )");
    const Chain chain = board.chain_at("C2"_pt).value();
    EXPECT_EQ(chain.color, Color::Black);
    EXPECT_EQ(chain.stones, "B3 B2 C2"_pts);
    EXPECT_EQ(chain.liberties, "A3 C3 D2 C1"_pts);
    EXPECT_EQ(board.chains().size(), 4U);
    EXPECT_FALSE(board.chain_at("A1"_pt));
    EXPECT_FALSE(board.chain_at("Z9"_pt));
}

TEST(Board, ADiagramReadsBack) {
    const Board board = diagram(R"(
        X . O
        . O . )");
    EXPECT_EQ(board.diagram(),
              "   A B C\n"
              " 2 X . O 2\n"
              " 1 . O . 1\n"
              "   A B C");
    EXPECT_EQ(diagram(board.diagram()), board);
}

TEST(Board, ABadDiagramIsRefused) {
    for (const char* text : {"", "..\n...", "..\n.?", "XO\nO."}) {
        EXPECT_THROW(diagram(text), std::invalid_argument) << text;
    }
}

TEST(Board, ACopyGoesItsOwnWay) {
    const Board original{Size{9}};
    Board copy = original;
    copy.play(black("E5"_pt));
    EXPECT_EQ(original.at("E5"_pt), std::nullopt);
    EXPECT_NE(copy.hash(), original.hash());
}

TEST(Capture, OneStoneMayTakeSeveralChains) {
    Board board = diagram(R"(
        X X . X .
        O O . O X )");
    EXPECT_EQ(board.play(black("C1"_pt)).captured, "A1 B1 D1"_pts);
}

TEST(Suicide, SeveralStonesMayDieOnlyWhereTheRulesAllow) {
    Board board = diagram(R"(
        O O . O O
        X . O O . )");
    EXPECT_EQ(board.play(black("B1"_pt)).illegal, Illegal::Suicide);
    EXPECT_EQ(board.play(black("B1"_pt), Suicide::Allowed).captured, "A1 B1"_pts);
    EXPECT_EQ(board.play(black("E1"_pt), Suicide::Allowed).illegal, Illegal::Suicide);
}

TEST(Ko, MayNotBeRetakenAtOnce) {
    Board board = diagram(R"(
        . X O .
        X O . O
        . X O . )");
    ASSERT_EQ(board.play(black("C2"_pt)).captured, "B2"_pts);
    EXPECT_EQ(board.ko(), white("B2"_pt));
    EXPECT_EQ(board.check(white("B2"_pt)), Illegal::Ko);
    EXPECT_EQ(board.check(black("B2"_pt)), std::nullopt);
    board.play(Move::pass(Color::White));
    EXPECT_EQ(board.check(white("B2"_pt)), std::nullopt);
}

TEST(Ko, RecapturingInASnapbackIsAllowed) {
    Board board = diagram(R"(
        . . . .
        X X X .
        O O O X
        . X O X )");
    ASSERT_EQ(board.play(white("A1"_pt)).captured, "B1"_pts);
    EXPECT_EQ(board.play(black("B1"_pt)).captured.size(), 5U);
}

}  // namespace
}  // namespace hayago
